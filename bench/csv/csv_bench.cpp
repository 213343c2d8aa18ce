#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>

#include <shoprec/core/random.hpp>
#include <shoprec/io/csv.hpp>

namespace {

using namespace shoprec;
using detail::text;

constexpr std::uint32_t items = 50'000;

/// Simulated rows of each layout, five to a basket.
std::string plain_row(std::size_t row, std::uint32_t item) {
  return text('s', 1'000'000 + row / 5, ",SKU-", 100'000 + item, '\n');
}

std::string analytics_row(std::size_t row, std::uint32_t item) {
  return text(1'709'251'200'000'000 + row * 1'234'567,
              row % 7 == 0 ? ",add_to_cart," : ",view_item,", row / 10, ".1709251200,",
              1'709'251'200 + row / 5, ",SKU-", item, '\n');
}

std::string order_row(std::size_t row, std::uint32_t item) {
  const std::size_t order = row / 5;
  return text('#', order, ",buyer@example.com,", row % 5 == 0 ? "paid" : "", ",2024-03-",
              10 + order % 19, ' ', 10 + order % 13, ':', 10 + order % 47, ':', 10 + order % 49,
              " +0200,1,Product ", item, " - Large,SKU-", item, ",\"1 Long Street, Sometown\"\n");
}

std::string basket_row(std::size_t row, std::uint32_t item) {
  return text(item, row % 5 == 4 ? " \n" : " ");
}

std::string product_row(std::size_t row, std::uint32_t item) {
  if (row % 3 != 0)
    return text("product-", row / 3, ",,,,,Size ", row % 3, ",SKU-", row, ",12.50\n");
  return text("product-", row / 3, ",Product ", row / 3, ",Brand ", item % 200, ",\"tag ",
              item % 50, ", new\",Size,Size 0,SKU-", row, ',', item % 90, ".99\n");
}

using MakeRow = std::string (*)(std::size_t, std::uint32_t);

template <class Read>
void time_reading(benchmark::State& state, std::string file, MakeRow make_row, const Read& read) {
  Random random(1);
  for (std::size_t row = 0; row < static_cast<std::size_t>(state.range(0)); ++row)
    file += make_row(row, static_cast<std::uint32_t>(random.below(items)));
  std::istringstream stream(file);
  for ([[maybe_unused]] auto round : state) {
    stream.clear();
    stream.seekg(0);
    read(stream);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(file.size()));
}

void read_log(benchmark::State& state, const char* header, MakeRow make_row) {
  time_reading(state, header, make_row, [](std::istream& stream) {
    for (const csv::Event& event : csv::Events(stream)) benchmark::DoNotOptimize(&event);
  });
}

void sizes(benchmark::internal::Benchmark* run) {
  run->ArgName("rows")->Arg(10'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(read_log, plain, "session,item\n", plain_row)->Apply(sizes)->Arg(5'000'000);
BENCHMARK_CAPTURE(read_log, analytics,
                  "event_timestamp,event_name,user_pseudo_id,ga_session_id,item_id\n",
                  analytics_row)
    ->Apply(sizes);
BENCHMARK_CAPTURE(read_log, orders,
                  "Name,Email,Financial Status,Created at,Lineitem quantity,Lineitem name,Lineitem "
                  "sku,Billing Street\n",
                  order_row)
    ->Apply(sizes);
BENCHMARK_CAPTURE(read_log, baskets, "", basket_row)->Apply(sizes);

void read_catalogue(benchmark::State& state) {
  time_reading(
      state, "Handle,Title,Vendor,Tags,Option1 Name,Option1 Value,Variant SKU,Variant Price\n",
      product_row, [](std::istream& stream) { benchmark::DoNotOptimize(csv::Products(stream)); });
}
BENCHMARK(read_catalogue)->Apply(sizes);

void write_rows(benchmark::State& state) {
  const std::string item = "SKU-012345";
  std::string out;
  for ([[maybe_unused]] auto round : state) {
    out.clear();
    for (int rank = 1; rank <= 20; ++rank)
      csv::append_row(out, item, rank, item, 1.0F / static_cast<float>(rank), "similar");
    benchmark::DoNotOptimize(out.data());
  }
  state.SetItemsProcessed(state.iterations() * 20);
}
BENCHMARK(write_rows);

}  // namespace
