#include <doctest/doctest.h>

#include <cstddef>
#include <sstream>
#include <string>
#include <utility>

#include <shoprec/data/index_shop.hpp>
#include <shoprec/io/csv.hpp>

#include "support.hpp"

namespace {

using namespace shoprec;
using namespace csv_test;

TEST_CASE("columns are found whatever their case, spacing and order") {
  CHECK(read("SKU,Order ID\nA,1\n").events == Lines{"1 A purchase"});
  CHECK(read("userId,movieId,rating,timestamp\n1,31,2.5,1260759144\n").events ==
        Lines{"1 31 t1260759144"});
  CHECK(read("order_id,product_id,add_to_cart_order,reordered\n2,33120,1,1\n").events ==
        Lines{"2 33120 purchase"});
  CHECK(read("event_time,event_type,product_id,category_id,user_id,user_session\n"
             "2019-10-01 00:00:04 UTC,cart,10,20,30,ab-cd\n")
            .events == Lines{"ab-cd 30 10 t1569888004 cart"});
}

TEST_CASE("a session is the basket before an order, and a product the item before its SKU") {
  CHECK(read("order_id,session_id,sku,product_id\no,s,A-1,A\n").events == Lines{"s A"});
}

TEST_CASE("an id that every row has is the user before one that few have") {
  CHECK(read("user_id,client_id,item\n,c1,A\n,c1,B\nu,c2,A\n").events ==
        Lines{"c1 A", "c1 B", "c2 A"});
}

TEST_CASE("two readings that are equally likely are both named, with the option that settles it") {
  const std::string file = "session,item_id,product_id\ns,A,X\ns,B,Y\n";
  CHECK(log_error(file) ==
        "log.csv: either 'item_id' or 'product_id' could be the item; name one with --item-column");
  CHECK(read(file, {.item_column = "Product ID"}).events == Lines{"s X", "s Y"});
  CHECK(read(file, {}, products_of("item\nA\nB\n")).events == Lines{"s A", "s B"});
}

TEST_CASE("a row number is never the item") {
  CHECK_SAYS(log_error("id,session,thing\n1,s,A\n"), "name it with --item-column");
  CHECK(read("item_id,order_id,sku\n1,o,A\n2,p,A\n").events ==
        Lines{"o A purchase", "p A purchase"});
}

TEST_CASE("options name any column, or say that there is none") {
  const std::string file = "Log\nwer,korb,was,wann,art,time,Δ\nu,k,A,5,buy,x,3\n";
  const csv::EventOptions options{.session_column = "korb",
                                  .user_column = "wer",
                                  .item_column = "was",
                                  .time_column = "wann",
                                  .kind_column = "art",
                                  .feedback_columns = {"Δ"}};
  CHECK(read(file, options).events == Lines{"k u A t5 buy Δ=3"});
  CHECK(read("session,user,item\ns,u,A\n", {.session_column = "none"}).events == Lines{"u A"});
  CHECK(log_error("session,item\ns,A\n", {.time_column = "when"}) ==
        "log.csv: there is no column 'when', which --time-column names");
}

TEST_CASE("a column named type is the kind only if it holds events") {
  CHECK(read("session,aid,type\n1,A,clicks\n1,B,orders\n").events ==
        Lines{"1 A clicks", "1 B orders"});
  CHECK(read("session,item,type\n1,A,Basket\n1,B,Mug\n1,C,Tea\n").events ==
        Lines{"1 A", "1 B", "1 C"});
}

TEST_CASE("feedback is known by name or named by an option, and no other number is feedback") {
  const std::string file = "user,item,price,count,Time on page,scroll,zoom\nu,A,9,2,\"1,5\",,4\n";
  CHECK(read(file).events == Lines{"u A views=2 time_on_page=1.5"});
  CHECK(read(file, {.feedback_columns = {"zoom"}}).events ==
        Lines{"u A views=2 time_on_page=1.5 zoom=4"});
  CHECK(read(file, {.feedback_columns = {"none"}}).events == Lines{"u A"});
  CHECK(read("order,item,count\no,A,2\n").events == Lines{"o A purchase"});
  const std::string by_kind = "user,item,event,value\nu,A,zoom,4\nu,A,order,99\n";
  CHECK(read(by_kind).events == Lines{"u A zoom", "u A order"});
  CHECK(read(by_kind, {.feedback_columns = {"zoom"}}).events ==
        Lines{"u A zoom zoom=4", "u A order"});
}

TEST_CASE("returns are left out, and the rest of their order stands") {
  CHECK(read("order,item,return status\n1,A,Returned\n1,B,\n2,A,Not returned\n").events ==
        Lines{"1 B purchase", "2 A purchase"});
  CHECK(read("order,item,is_returned\n1,A,true\n1,B,false\n").events == Lines{"1 B purchase"});
  CHECK(read("Invoice,item\n1,A\n2,B\nC3,A\n").events == Lines{"1 A purchase", "2 B purchase"});
  CHECK(read("Invoice,item\nC1,A\nC2,B\n").events == Lines{"C1 A purchase", "C2 B purchase"});
  CHECK(read("order,item,Cancelled at\n1,A,\n2,B,\n1,C,2024-01-01\n").events ==
        Lines{"2 B purchase"});
}

TEST_CASE("a column of words is no quantity, whatever its name") {
  CHECK(read("order,item,units\n1,A,kg\n").events == Lines{"1 A purchase"});
}

TEST_CASE("without a catalogue, a line that has no SKU goes by its name") {
  CHECK(read("Name,Lineitem name,Lineitem sku\n#1,Mug,M\n#1,Cap,\n").events ==
        Lines{"#1 M purchase", "#1 Cap purchase"});
  CHECK(read("Order ID,Name,Lineitem sku\n1,Ann,M\n").events == Lines{"1 M purchase"});
}

TEST_CASE("a row whose order cells are all blank continues the order above") {
  CHECK(read("order,date,item\n1,2024-03-01,A\n,,B\n,2024-03-01,C\n").events ==
        Lines{"1 A t1709251200 purchase", "1 B t1709251200 purchase"});
}

TEST_CASE("a row joins by SKU, else by title, and a title that two products share joins neither") {
  const csv::Products products =
      products_of("id,sku,title\n10,20,Mug\n20,30,Cup\n40,,Cap\n50,,Cap\n");
  CHECK(read("order,sku,item name\n1,20,Cup\n1,old,cup - Large - Red\n1,,Cap\n1,gone,Hat\n", {},
             products)
            .events == Lines{"1 10 purchase", "1 20 purchase", "1 unlisted-2795557427 purchase",
                             "1 gone purchase"});
  CHECK(read("session,product_id\n1,20\n", {}, products).events == Lines{"1 20"});
}

TEST_CASE("the report names the columns, and what was skipped and why") {
  const Read log = read(
      "Orders\nOrder ID,SKU,Qty,Status\n1,A,1,paid\n1,,1,paid\n2,A,-1,paid\n"
      "3,B,1,Cancelled\n\n3,C,1,Cancelled\n,A,1,paid");
  CHECK(log.report.lines() ==
        Lines{"log.csv: 6 rows", "  item: SKU", "  session: Order ID", "  quantity: Qty",
              "  status: Status", "  skipped 1 row: no item (first on line 4)",
              "  skipped 1 row: a negative quantity, as of a return (first on line 5)",
              "  skipped 2 rows: cancelled, refunded or returned (first on line 6)",
              "  skipped 1 row: neither a session nor a user (first on line 9)",
              "  line 9, the last, has no line end: check that the file is not cut",
              "  the header is on line 2"});
  CHECK(read("user,item,event\nu,A,view\nu,B,kauf\n").report.notes ==
        Lines{"taken for views, as their kind is not known: 1 row"});
}

TEST_CASE("no message or report repeats a person's data") {
  for (const char* file :
       {"ann@example.com,Ann,A\nann@example.com,Ann,B\n",
        "session,item,time\ns,A,1\ns,A,2\ns,B,ann@example.com\n",
        "session,item,qty\ns,A,1\ns,A,2\ns,A,ann@example.com\n", "session,item\nann@example.com\n",
        "session,item\n\"ann@example.com,A\n"}) {
    const std::string message = log_error(file);
    CHECK(message.starts_with("log.csv"));
    CHECK(message.find("ann@") == std::string::npos);
    CHECK(message.find("Ann") == std::string::npos);
  }
  CHECK(read("Shop of Ann\nemail,item\nann@example.com,A\nann@example.com,\n").report.lines() ==
        Lines{"log.csv: 2 rows", "  item: item", "  user: email",
              "  skipped 1 row: no item (first on line 4)", "  the header is on line 2"});
  CHECK(read("order,email,item\n1,ann@example.com,A\n").events == Lines{"1 A purchase"});
}

// Expected values are from `date -u -d ... +%s`.
TEST_CASE("the usual spellings of a time give the same second") {
  for (const char* time : {"2024-01-31 13:05:00",
                           "2024-01-31T13:05:00Z",
                           "2024-01-31T13:05:00.000Z",
                           "2024-01-31 15:05:00 +0200",
                           "2024-01-31T08:05:00-05:00",
                           "2024-01-31 14:05:00+01",
                           "2024-01-31 18:35 GMT+5:30",
                           "2024-01-31 13:05:00 UTC",
                           "2024/01/31 13:05",
                           "31.01.2024 13:05",
                           "31/01/2024 13:05:00",
                           "1/31/2024 1:05 PM",
                           "1/31/24 1:05:00 pm",
                           "31-Jan-2024 13:05",
                           "January 31, 2024 1:05 pm",
                           "Wed, 31 Jan 2024 13:05:00 GMT",
                           "20240131130500",
                           "1706706300",
                           "1706706300.0",
                           "1706706300000",
                           "1706706300000000",
                           "1706706300000000000",
                           "1.7067063e9"}) {
    INFO(std::string(time));
    CHECK(csv::parse_time(time) == 1'706'706'300);
    CHECK(read(text("session\titem\ttime\ns\tA\t", time, '\n')).events == Lines{"s A t1706706300"});
  }
  for (const char* file :
       {"session,item,date\ns,A,2024-01-31\n", "session,item,date\ns,A,20240131\n",
        "session,item,date\ns,A,45322\n", "session,item,date,time\ns,A,31 Jan 2024,00:00\n"})
    CHECK(read(file).events == Lines{"s A t1706659200"});
  CHECK(read("Date,Time,session,item\n2024-01-31,13:05:00,s,A\n").events ==
        Lines{"s A t1706706300"});
  CHECK(read("session,item,timeframe,eventdate\ns,A,7000,2024-01-31\n").events ==
        Lines{"s A t1706659207"});
  CHECK(csv::parse_time("2024-01-31 12:00 AM") == 1'706'659'200);
  CHECK(csv::parse_time("2024-01-31 12:00 PM") == 1'706'702'400);
  CHECK(csv::parse_time("2024-01-31 13:05:00.25") == 1'706'706'300.25);
  for (const char* wrong : {"", "soon", "2024-02-30", "2024-01", "2024-01-31 25:00",
                            "2024-01-31 13:05:", "2024-01-31 13:05 -", "2024-01-31 13:05:75",
                            "2024-01-31 13:05 x", "nan"})
    CHECK_SAYS(error_of([&] { csv::parse_time(wrong); }), "is not a date");
}

TEST_CASE("day and month are settled by the whole column, by an option, or not at all") {
  const std::string open = "session,item,date\ns,A,01/02/2024\n";
  CHECK(read(open + "s,B,13/02/2024\n").events == Lines{"s A t1706745600", "s B t1707782400"});
  const Read far = read(open + repeated("s,A,01/02/2024\n", 80'000) + "s,B,02/13/2024\n");
  CHECK(far.events.size() == 80'002);
  CHECK(far.events.front() == "s A t1704153600");
  CHECK(read(open, {.date_order = csv::DateOrder::month_first}).events == Lines{"s A t1704153600"});
  CHECK_SAYS(log_error(open), "line 2: '01/02/2024' can be read in two ways");
  CHECK_SAYS(log_error(open), "--date-order day-first");
  CHECK_SAYS(log_error(open + "s,B,13/02/2024\ns,C,02/14/2024\n"),
             "line 4: '02/14/2024' has the month first, unlike the date on line 3");
  CHECK_SAYS(error_of([] { csv::parse_time("01/02/2024"); }), "two ways");
  CHECK(csv::parse_time("01.02.2024") == 1'706'745'600);
  CHECK(csv::parse_time("01.02.2024", csv::DateOrder::month_first) == 1'704'153'600);
}

TEST_CASE("a start date keeps all lines of an order whose time stands on one") {
  std::istringstream stream("order,item,date\n1,A,2024-01-01\n1,B,\n2,C,\n2,A,2024-03-01\n");
  const auto indexed = index_shop(csv::Events(stream), {.since = csv::parse_time("2024-02-01")});
  CHECK(indexed.shop.summary.too_old == 2);
  CHECK(indexed.shop.summary.entries == 2);
}

TEST_CASE("bad input is named with its file, line and cause") {
  const std::string many = repeated("s,\"two\r\nlines\"\r\n", 100'000);
  for (const auto& [file, message] : std::initializer_list<std::pair<std::string, const char*>>{
           {"", "log.csv: the file is empty"},
           {"session,item\n", "log.csv: the log has no events, only a header"},
           {"session,item\ns,\n", "log.csv: the log has no events; skipped 1 row: no item"},
           {"item,price\nA,1\n", "name one with --session-column or --user-column"},
           {"196\t242\t3\n186\t302\t3\n", "If there is no header, add one"},
           {"session,item\ns,A\n\ns,B,C\n", "line 4: the row has 3 cells, but the header has 2"},
           {"session,item\r\n" + many + "s\r\n", "line 200002: the row has 1 cell"},
           {"session,item,time\ns,A,1\ns,B",
            "line 3: the row has 2 cells, but the header has 3; the file seems to be cut"},
           {"session,item\ns,A\ns,\"B\ns,C\n", "line 3: a quote is opened and never closed"},
           {"session,item\ns,\"A\ns,B\ns,\"C\"\n", "line 2: a quote is opened and not closed"},
           {"session,item\ns,A\ns,caf\xe9\n", "line 3: the text is not UTF-8"},
           {"session,item\r\n" + many + "s,\xed\xa0\x80\n", "line 200002: the text is not UTF-8"},
           {std::string("\xff\xfes\0e\0", 6), "line 1: the text is not UTF-8"},
           {"session,item,time\ns,A,NaN\n", "line 2: the cell in 'time' is NaN"},
           {"session,item,scroll\ns,A,inf\n",
            "line 2: the cell in 'scroll' is not a finite number"},
           {"session,item\ns,1.23457E+12\n", "line 2: the ids in 'item' have been rounded"},
           {"session,item\ns," + repeated("x", max_id_bytes + 1),
            "line 2: an id is limited to 4096 bytes"},
           {"session,item\ns,A" + repeated(",", csv::max_columns) + '\n',
            "line 2: a row is limited to 20000 columns"},
           {"session,item\ns," + std::string(csv::max_row_bytes + 1, 'x'),
            "line 2: a row or a cell is limited to 16 MiB"},
       }) {
    CHECK_SAYS(log_error(file), message);
  }
  CHECK(error_of([] { csv::Events("no-such-file.csv").next(); }) ==
        "no-such-file.csv: cannot be read: No such file or directory");
  CHECK_SAYS(error_of([] { csv::Events(SHOPREC_SOURCE_DIR).next(); }), "Is a directory");
}

TEST_CASE("characters and quoted cells that straddle blocks come through whole") {
  const Read log = read("session,item\n" + repeated("s,\"€ \"\"ř\"\", 茶\"\n", 70'000));
  CHECK(log.events == Lines(70'000, "s € \"ř\", 茶"));
}

TEST_CASE("a feed's cell may begin with a quote") {
  CHECK(read("session\titem\ns\t\"Classic\" mug\ns\t12\" pan\n").events ==
        Lines{"s \"Classic\" mug", "s 12\" pan"});
}

TEST_CASE("events that wait for a later row come out whole and in order") {
  CHECK(read("order_id,user,sku,date,scroll,mouse,status\n"
             "9,ann,A,01/02/1970,1,2,\n"
             "3,,B,01/02/1970,,,\n"
             "5,bob,A,,,4,\n"
             "9,ann,C,,5,,\n"
             "3,,D,13/01/1970,,,cancelled\n")
            .events == Lines{"9 ann A t2678400 purchase mouse=2 scroll=1",
                             "5 bob A purchase mouse=4", "9 ann C t2678400 purchase scroll=5"});
}

TEST_CASE("a cancelled order is known in a few other languages") {
  CHECK(read("order_id,sku,status\n1,A,Storniert\n2,A,Annulée\n3,A,Reembolsado\n4,A,Bezahlt\n")
            .events == Lines{"4 A purchase"});
}

TEST_CASE("a minus after a quantity marks a return") {
  CHECK(read("order_id,sku,qty\n1,A,2-\n1,B,2\n").events == Lines{"1 B purchase"});
}

TEST_CASE("two titles that could each be the item are named") {
  CHECK_SAYS(log_error("order_id,item_name,product_name\n1,Small,Mug\n"),
             "either 'item_name' or 'product_name' could be the item");
}

TEST_CASE("a bare year is not taken for seconds") {
  CHECK_SAYS(error_of([] { csv::parse_time("2024"); }), "write 2024-01-01 or 2024.0");
  CHECK(csv::parse_time("2024.0") == 2024);
  CHECK(csv::parse_time("5000") == 5000);
}

TEST_CASE("a typed-in line that the catalogue lacks keeps its identity and loses its text") {
  const csv::Products products = products_of("id,title\nmug,Blue mug\n");
  const Lines events = read(
                           "order_id,sku,item_name\n1,,Repair for Ann\n1,,Repair for Ann\n"
                           "1,,Repair for Bob\n1,,Blue mug\n",
                           {}, products)
                           .events;
  REQUIRE(events.size() == 4);
  CHECK(events[0].find("Ann") == std::string::npos);
  CHECK(events[0] == events[1]);
  CHECK(events[0] != events[2]);
  CHECK(events[3] == "1 mug purchase");
}

}  // namespace
