#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <shoprec/core/id_table.hpp>
#include <shoprec/data/kind.hpp>
#include <shoprec/io/csv/cells.hpp>

/// The names that shops give their columns, folded: no case, spaces or punctuation.
namespace shoprec::csv::detail {

enum class Role : std::uint8_t {
  // In a log.
  session,
  order,
  user,
  person,  ///< A name or an address that can stand for a user.
  item,
  sku,
  title,
  time,
  clock,   ///< A time of day beside a date.
  offset,  ///< Milliseconds since the session began.
  kind,
  maybe_kind,
  value,
  quantity,
  status,
  cancelled_at,
  undone,     ///< Yes or no.
  line_item,  ///< Shows that the rows are an order's lines.
  views,
  mouse,
  scroll,
  time_on_page,
  // In a catalogue, which also has `sku`.
  id,
  parent,
  name,
  summary,
  published,
  withdrawn,  ///< Yes means that it is not available.
  in_stock,   ///< Yes or no.
  stock,      ///< A quantity.
  tracker,
  oversell,
  is_category,
  list,
  unused,
  // In rules and pair counts.
  pairs,
};

struct Names {
  Role role;
  std::string_view words;
};

inline constexpr std::string_view item_ids =
    "itemid productid iditem idproduct prodid productno productnumber productkey objectid "
    "articleid movieid bookid tourid listingid offerid contentid trackid gameid appid courseid "
    "recipeid animeid goodsid lineitemproductid lineproductid parentasin";

/// For each role, an earlier entry beats a later one, and the names of one entry are equally
/// likely.
inline constexpr auto known_names = std::to_array<Names>({
    {Role::session,
     "session sessionid idsession usersession usersessionid gasessionid sessionkey "
     "sessionno sessionnumber sessionuuid"},
    {Role::session, "visit visitid idvisit"},
    {Role::order, "orderid idorder amazonorderid"},
    {Role::order,
     "ordernumber orderno ordernum ordernr ordername ordercode orderreference "
     "orderref incrementid salesordernumber salesorderid bestellnummer"},
    {Role::order, "invoice invoiceno invoiceid invoicenumber invoicenum"},
    {Role::order, "transactionid transactionno transactionnumber transaction txnid"},
    {Role::order,
     "basket basketid cartid receipt receiptid receiptno receiptnumber billno billid "
     "ticketid ticketnumber purchaseid"},
    {Role::order, "order"},
    {Role::user, "userpseudoid fullvisitorid anonymousid"},
    {Role::user, "visitor visitorid idvisitor cookieid"},
    {Role::user, "user userid iduser uid reviewerid"},
    {Role::user,
     "customerid idcustomer customerno customernumber customerkey custid clientid "
     "buyerid memberid membernumber shopperid householdkey householdid kundennummer"},
    {Role::person, "customer client buyer member username"},
    {Role::person, "email customeremail buyeremail useremail billingemail emailaddress"},
    {Role::item, item_ids},
    {Role::sku,
     "sku skuid lineitemsku linesku variantsku productsku itemsku sellersku skucode "
     "productcodesku"},
    {Role::sku,
     "stockcode productcode itemcode articlecode itemno itemnumber articleno "
     "articlenumber partnumber artikelnummer"},
    {Role::sku, "asin isbn ean upc gtin barcode variantid variationid aid"},
    {Role::title, "lineitemname itemname productname producttitle itemtitle linetitle"},
    {Role::title, "item"},
    {Role::title, "product article handle producthandle artikel produit producto"},
    {Role::title, "itemdescription productdescription"},
    {Role::title, "title description"},
    {Role::time,
     "timestamp eventtimestamp eventtime datetime eventdatetime ts unixtime epoch "
     "unixtimestamp timestampms unixreviewtime occurredat"},
    {Role::time, "time"},
    {Role::time,
     "createdat orderdate invoicedate purchasedate transactiondate eventdate "
     "orderdatetime orderedat orderpurchasetimestamp datecreated saledate tdat"},
    {Role::time, "date datum created createdon createddate processedat"},
    {Role::time, "paidat paiddate lastmodified updatedat day"},
    {Role::clock, "time timeofday ordertime transactiontime eventtime"},
    {Role::offset, "timeframe"},
    {Role::kind, "event eventtype eventname kind eventkind"},
    {Role::maybe_kind,
     "action actiontype eventaction behavior behaviour behaviortype "
     "behaviourtype interaction interactiontype activity activitytype"},
    {Role::maybe_kind, "type transactiontype"},
    {Role::value, "eventvalue"},
    {Role::value, "value"},
    {Role::quantity,
     "quantity qty lineitemquantity linequantity itemquantity productquantity "
     "quantityordered qtyordered orderquantity quantitypurchased units menge"},
    {Role::quantity, "netquantity"},
    {Role::status,
     "status orderstatus financialstatus paymentstatus fulfillmentstatus itemstatus "
     "returnstatus"},
    {Role::cancelled_at, "cancelledat canceledat cancelleddate canceleddate cancellationdate"},
    {Role::undone,
     "cancelled canceled iscancelled iscanceled returned isreturn isreturned "
     "refunded isrefunded"},
    {Role::line_item, "lineitemname lineitemsku lineitemquantity linetitle linesku"},
    {Role::views, "views pageviews pageview viewcount pageviewcount"},
    {Role::views, "count"},
    {Role::mouse, "mouse mousemoves mousemove mousemovements mousemovingtime"},
    {Role::scroll, "scroll scrolls scrolling scrolldepth scrolltime scrollingtime percentscrolled"},
    {Role::time_on_page, "timeonpage onpagetime dwell dwelltime timespent"},

    {Role::id, "handle urlhandle handleid"},
    {Role::id, item_ids},
    {Role::id, "item"},
    {Role::id, "id entityid postid"},

    {Role::parent, "itemgroupid parent parentid parentsku parentproductid postparent"},
    {Role::name, "title producttitle itemtitle posttitle"},
    {Role::name, "name productname itemname prodname displayname"},
    {Role::name, "product item"},
    {Role::summary, "description productdescription itemdescription shortdescription"},
    {Role::published,
     "published publishedononlinestore ispublished status productstatus "
     "poststatus active isactive enabled visible isvisible productvisible "
     "visibility visibilityincatalog"},
    {Role::withdrawn,
     "discontinued isdiscontinued deleted isdeleted archived isarchived hidden ishidden "
     "outofstock isoutofstock soldout issoldout"},
    {Role::in_stock, "available isavailable availability instock isinstock stockstatus"},
    {Role::stock,
     "variantinventoryqty inventoryquantity inventoryqty inventory stock stockqty "
     "stockquantity stocklevel currentstocklevel unitsinstock"},
    {Role::stock, "quantity qty"},
    {Role::tracker, "variantinventorytracker inventorytracker trackinventory managestock"},
    {Role::oversell, "variantinventorypolicy continuesellingwhenoutofstock backordersallowed"},
    {Role::is_category, "iscategory"},
    {Role::list,
     "tags tag producttags categories collections keywords genres labels colors colours "
     "sizes materials"},
    {Role::unused,
     "index unnamed0 row rowid rownumber position slug urlkey variantgrams isfeatured "
     "lowstockamount soldindividually allowcustomerreviews purchasenote "
     "groupedproducts upsells crosssells buttontext giftcard"},

    {Role::pairs, "related rule count"},
});

/// A catalogue's column with one of these words in its name is no attribute: it holds addresses,
/// prose, codes, people, or the shop's own bookkeeping.
inline constexpr std::string_view unused_words =
    "url link image images img thumbnail src seo description html barcode barcodes gtin ean upc "
    "mpn "
    "isbn email mail phone tel address contact owner customer user cost tax taxable shipping "
    "fulfillment inventory compare created updated modified date timestamp download meta included";

/// The words of a name in lower case, split by spaces: "unitPrice (EUR)" is "unit price eur".
inline std::string words_of(std::string_view name) {
  std::string words;
  char before = ' ';
  for (const char c : name) {
    const bool in_word = is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) > 127;
    const bool breaks = !in_word || (is_upper(c) && is_letter(before) && !is_upper(before));
    if (breaks && !words.empty() && words.back() != ' ') words += ' ';
    if (in_word) words += c;
    before = c;
  }
  return lower_case(trimmed(words));
}

inline bool has_word(std::string_view name, std::string_view words) {
  bool found = false;
  for_each_piece(words_of(name), ' ',
                 [&](std::string_view word) { found = found || among(word, words); });
  return found;
}

/// No longer text is taken for the name of a column.
inline constexpr std::size_t longest_name = 200;

/// A name as the table has it, or empty: folded, and if need be without the remark in "Time (UTC)"
/// or the record in "items.item_id".
inline std::string key_of(std::string_view name) {
  static const IdTable<std::string> keys = [] {
    IdTable<std::string> all;
    for (const Names& names : known_names)
      for_each_piece(names.words, ' ', [&](std::string_view key) { all.intern(key); });
    return all;
  }();
  const std::string_view plain = name.substr(0, name.find_first_of("(["));
  const std::string field = folded(plain.substr(plain.rfind('.') + 1));
  const bool says_little = among(field, "id name title type value status");
  for (const std::string& key : {folded(name), folded(plain), says_little ? "" : field}) {
    if (keys.find(key) != no_index) return key;
  }
  return {};
}

/// How likely a key is to have this role: lower is likelier, and npos is not at all.
inline std::size_t rank_of(std::string_view key, Role role) {
  for (std::size_t rank = 0; rank < known_names.size() && !key.empty(); ++rank) {
    if (known_names[rank].role == role && among(key, known_names[rank].words)) return rank;
  }
  return npos;
}

inline bool has_role(std::string_view key, Role role) { return rank_of(key, role) != npos; }

}  // namespace shoprec::csv::detail
