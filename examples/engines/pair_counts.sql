-- Turns events(session, item) into the table that `shoprec train --pairs` reads. It runs unchanged
-- on DuckDB and Spark SQL. Each pair comes once, and (a, a, n) says that n sessions hold a.
WITH entries AS (
  -- Repeats within a session count once.
  SELECT DISTINCT session, item FROM events WHERE session IS NOT NULL AND item IS NOT NULL
),
sizes AS (
  SELECT session, COUNT(*) AS items FROM entries GROUP BY session
),
by_size AS (
  SELECT items, COUNT(*) AS baskets, COUNT(*) * items * (items - 1) AS pairs
  FROM sizes
  GROUP BY items
),
below AS (
  SELECT
    items,
    SUM(baskets) OVER (ORDER BY items) - baskets AS smaller,
    SUM(pairs) OVER (ORDER BY items) - pairs AS their_pairs
  FROM by_size
),
crawl AS (
  -- The size from which a basket is a crawler's: the rule of shoprec::crawler_size.
  SELECT LEAST(COALESCE(MIN(items), 2001), 2001) AS from_size
  FROM below
  CROSS JOIN (SELECT COUNT(DISTINCT item) AS all_items FROM entries) AS shop
  WHERE (all_items > 100 AND 10 * items > 9 * all_items)
     OR (items > 100 AND smaller >= 1000 AND items * (items - 1) > their_pairs)
),
kept AS (
  SELECT entries.session, entries.item
  FROM entries
  JOIN sizes ON sizes.session = entries.session
  CROSS JOIN crawl
  WHERE sizes.items < crawl.from_size
)
SELECT a.item AS item, b.item AS related, COUNT(*) AS count
FROM kept AS a
JOIN kept AS b ON a.session = b.session AND a.item <= b.item
GROUP BY a.item, b.item
