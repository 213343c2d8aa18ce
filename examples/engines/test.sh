#!/usr/bin/env bash
# Usage: test.sh TOOL
# Runs pair_counts.sql on DuckDB and on Spark in local mode, and checks that the tool finds the same
# significant pairs in their part files as in the log itself.
set -euo pipefail
export LC_ALL=C

fail() {
  echo "test.sh: $*" >&2
  exit 1
}

[[ $# -eq 1 && -x $1 ]] || fail "give the path of the shoprec tool as the one argument"
tool=$(realpath "$1")
here=$(dirname "$(realpath "$0")")
engines=$(realpath -m "$here/../../build/engines")
query=$(<"$here/pair_counts.sql")

install_engines() {
  [[ -x $engines/bin/duckdb && -x $engines/bin/spark-sql ]] && return
  command -v micromamba >/dev/null || fail "micromamba is needed to install DuckDB and Spark"
  echo "Installing DuckDB and Spark into $engines"
  micromamba create --yes --quiet --prefix "$engines" --override-channels --channel conda-forge \
    'duckdb-cli=1' 'pyspark=4' 'openjdk=17'
}

# A simulated log: 20,000 sessions over 600 items of unequal popularity, in families of four that go
# together. Items repeat within sessions, and two crawlers read all and most of the shop.
make_log() {
  awk 'function uniform() { return (state = state * 48271 % 2147483647) / 2147483647 }
    BEGIN {
      state = 7
      print "session,item"
      for (session = 0; session < 20000; ++session) {
        item = -1
        do {
          related = item >= 0 && uniform() < 0.4
          item = related ? item - item % 4 + int(4 * uniform()) : int(600 * uniform() ^ 2)
          printf "s%d,P%d\n", session, item
        } while (uniform() < 0.6)
      }
      for (item = 0; item < 600; ++item) printf "whole-crawl,P%d\n", item
      for (item = 0; item < 500; ++item) printf "partial-crawl,P%d\n", item
    }'
}

count_on_duckdb() {
  "$engines/bin/duckdb" -bail -c "
    CREATE VIEW events AS SELECT * FROM read_csv('events.csv', header = true, all_varchar = true);
    COPY (SELECT *, hash(item) % 3 AS part FROM ($query))
    TO 'duckdb' (FORMAT csv, HEADER, PARTITION_BY (part));"
}

count_on_spark() {
  cat >spark.sql <<SQL
CREATE TEMPORARY VIEW events USING csv OPTIONS (path 'events.csv', header 'true');
INSERT OVERWRITE DIRECTORY 'spark' USING csv OPTIONS (header 'true')
$query;
SQL
  PATH=$engines/bin:$PATH JAVA_HOME=$engines/lib/jvm SPARK_LOCAL_IP=127.0.0.1 \
    spark-sql --master 'local[2]' -f spark.sql \
    --conf spark.driver.bindAddress=127.0.0.1 --conf spark.driver.host=127.0.0.1 \
    --conf spark.ui.enabled=false --conf spark.sql.catalogImplementation=in-memory \
    --conf spark.sql.adaptive.enabled=false --conf spark.sql.shuffle.partitions=3
}

# Trains with the given arguments, and prints the significant pairs in order.
significant_pairs() {
  "$tool" train "$@" -o shop.model >&2
  "$tool" related shop.model --all --significant -k 100000 | tail -n +2 | cut -d, -f1,3 | sort
}

install_engines
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
make_log >events.csv
significant_pairs events.csv --method counts >local.pairs
[[ -s local.pairs ]] || fail "the log has no significant pairs to compare"

for engine in duckdb spark; do
  "count_on_$engine" >"$engine.log" 2>&1 || fail "$engine failed: $(tail -n 30 "$engine.log")"
  mapfile -t parts < <(find "$engine" -name '*.csv')
  ((${#parts[@]} > 1)) || fail "$engine wrote ${#parts[@]} part files, not several"
  significant_pairs "${parts[@]}" --pairs >"$engine.pairs"
  diff local.pairs "$engine.pairs" >changes ||
    fail "$engine's pairs differ from the local ones: $(head changes)"
  echo "$engine: ${#parts[@]} part files give the same $(wc -l <local.pairs) significant pairs"
done
