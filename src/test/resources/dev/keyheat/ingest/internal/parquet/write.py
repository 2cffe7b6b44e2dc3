"""Writes the Parquet files beside it. It needs pyarrow and pyspark, and DuckDB's command line on the PATH."""
import datetime as dt
import decimal
import glob
import json
import os
import shutil
import subprocess
import tempfile
import uuid

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import SparkSession

os.chdir(os.path.dirname(os.path.abspath(__file__)))
START = 1736946000
UTC = pa.timestamp("us", "UTC")


def write(table, name, **options):
    pq.write_table(table, name + ".parquet", store_schema=False, write_statistics=False, **options)


# ParquetTest.expectedRow has the same formulas.
rows = range(300)
log = pa.table({
    "ts": pa.array([START * 10**6 + i * 250_000 for i in rows], UTC),
    "row_key": [f"van#{i * 7 % 50:03d}" for i in rows],
    "operation": ["write" if i % 3 == 0 else "read" for i in rows],
    "bytes": pa.array([None if i % 5 == 0 else i * i for i in rows], pa.int32()),
    "latency_ms": [i / 8 for i in rows],
    "trip": [(i % 4 - 2) * 3**38 + i for i in rows],
    "flag": [i % 7 < 2 for i in rows],
    "tags": [None if i % 11 == 0 else [f"t{i % 9 + n}" for n in range(i % 4)] for i in rows],
})
write(log, "arrow-plain", compression="none", use_dictionary=False, row_group_size=170)
write(log, "arrow-snappy", compression="snappy", row_group_size=100, data_page_size=64, write_batch_size=16,
      dictionary_pagesize_limit=200, write_page_checksum=True)
write(log, "arrow-gzip-v2", compression="gzip", data_page_version="2.0")
write(log, "arrow-lz4", compression="lz4", use_compliant_nested_type=False)
write(log, "arrow-delta", compression="none", use_dictionary=False, data_page_version="2.0", column_encoding={
    "ts": "DELTA_BINARY_PACKED", "trip": "DELTA_BINARY_PACKED", "bytes": "BYTE_STREAM_SPLIT",
    "row_key": "DELTA_BYTE_ARRAY", "operation": "DELTA_LENGTH_BYTE_ARRAY", "latency_ms": "BYTE_STREAM_SPLIT"})
write(log.slice(0, 2).select(["ts", "row_key"]), "brotli", compression="brotli")
write(log.slice(0, 0), "no-rows")
subprocess.run(["duckdb", "-c", "COPY (FROM 'arrow-plain.parquet') TO 'duckdb.parquet'"
                " (COMPRESSION zstd, PARQUET_VERSION v2)"], check=True)

# One row group of several chunks. ParquetTest.unevenRow has the same formulas.
subprocess.run(["duckdb", "-c", f"""COPY (SELECT
    to_timestamp({START} + i // 100) AS ts,
    'k' || i % 10 || repeat('x', if(i % 3000 < 40, 9000, 0)) AS row_key,
    if(i % 1000 = 7, 'nonsense', 'read') AS operation,
    if(i % 2500 < 100, NULL, i % 9) AS bytes,
    if(i // 1000 = 5, ['a', 'b' || i % 3], ['c']) AS tags
    FROM range(12000) t(i)) TO 'uneven.parquet' (COMPRESSION zstd)"""], check=True)

# No lists, so its numbers are read as they are stored. ParquetTest.numbersAsCsv has the same values.
subprocess.run(["duckdb", "-c", """COPY (SELECT
    CASE i WHEN 2001 THEN NULL WHEN 2002 THEN TIMESTAMP '1969-12-31 23:59:59.9995' WHEN 2003 THEN TIMESTAMP '20000-01-01'
        ELSE TIMESTAMP '2025-01-15 13:00:00' + to_microseconds(1500 * i) END AS time,
    'k' || i AS key,
    CASE WHEN i % 10 = 4 THEN 'scan' ELSE 'read' END AS operation,
    (CASE i WHEN 2005 THEN NULL WHEN 2006 THEN 0 WHEN 2007 THEN -2 ELSE 1 + i % 3 END)::INTEGER AS count,
    (CASE i WHEN 2008 THEN NULL WHEN 2009 THEN -1 WHEN 2010 THEN 123456789012345 ELSE 7 * i END)::BIGINT AS bytes,
    CASE i WHEN 2011 THEN NULL WHEN 2012 THEN 'nan'::DOUBLE WHEN 2013 THEN -0.5 ELSE (i % 64) / 16 END AS latency_ms
    FROM range(2100) t(i)) TO 'numbers.parquet' (COMPRESSION zstd)"""], check=True)

D = decimal.Decimal
write(pa.table({
    "ts": pa.array([START * 1000 + 5, START * 1000 + 1000], pa.timestamp("ms")),
    "row_key": [b"\x00\xff\\x41", b""],
    "nanos": pa.array([START * 10**9 + 123456789, -1], pa.timestamp("ns", "UTC")),
    "day": [dt.date(2025, 1, 15), dt.date(1, 1, 1)],
    "clock": pa.array([dt.time(13, 0, 1, 250), None], pa.time64("us")),
    "price": pa.array([D("12.50"), D("-0.07")], pa.decimal128(9, 2)),
    "numeric": pa.array([D("1234"), D("12345678901234567890.000000001")], pa.decimal128(38, 9)),
    "unsigned": pa.array([2**64 - 1, 7], pa.uint64()),
    "small": pa.array([2**32 - 1, None], pa.uint32()),
    "ratio": pa.array([0.1, 16777216], pa.float32()),
    "exact": [0.1 + 0.2, 1e-7],
    "id": pa.array([uuid.UUID(int=255).bytes, None], pa.uuid()),
    "nothing": pa.array([None, None], pa.null()),
}), "types", compression="none", store_decimal_as_integer=True)

write(pa.table({
    "at": pa.array([START * 10**6 + i * 10**6 for i in range(4)], UTC),
    "request": [{"rows": [{"key": "a", "op": "put"}, {"key": "b", "op": "get"}]}, None, {"rows": []},
                {"rows": [{"key": "c", "op": "del"}]}],
    "labels": pa.array([[("app", "shop"), ("zone", None)], [], None, [("zone", "eu"), ("app", "mail")]],
                       pa.map_(pa.string(), pa.string())),
    "grid": [[[1, 2], [3]], None, [[]], [[], [4]]],
}), "nested", compression="none")

write(pa.table({
    "row_key": [b"a\xff", b"a\xff", b"b", b"c"],
    "mod_type": ["DELETE_FAMILY", "SET_CELL", "DELETE_CELLS", "DELETE_CELLS"],
    "commit_timestamp": pa.array([START * 10**6] * 4, UTC),
    "timestamp": pa.array([None, 0, None, None], UTC),
    "is_gc": [False, False, False, True],
    "source_table": ["t"] * 4,
}), "changes")

spark = (SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
         .config("spark.driver.host", "127.0.0.1").config("spark.driver.bindAddress", "127.0.0.1")
         .config("spark.sql.session.timeZone", "UTC").getOrCreate())


def write_with_spark(frame, name, **options):
    folder = tempfile.mkdtemp()
    frame.coalesce(1).write.options(**options).mode("overwrite").parquet(folder)
    shutil.move(glob.glob(folder + "/part-*")[0], name + ".parquet")
    shutil.rmtree(folder)


def entry(method, request, granted=True):
    return json.dumps({"timestamp": "2025-01-15T13:00:00Z", "protoPayload": {
        "serviceName": "bigtable.googleapis.com", "methodName": "google.bigtable.v2.Bigtable." + method,
        "resourceName": "projects/p/instances/i/tables/t", "authorizationInfo": [{"granted": granted}],
        "request": request}})


frame = spark.read.parquet("arrow-plain.parquet")
write_with_spark(frame, "spark")
write_with_spark(frame, "spark-v2-lz4", compression="lz4", **{"parquet.writer.version": "v2"})
write_with_spark(spark.read.json(spark.sparkContext.parallelize([
    entry("MutateRows", {"entries": [
        {"rowKey": "YQ==", "mutations": [{"deleteFromFamily": {"familyName": "f"}}, {"setCell": {"familyName": "f"}}]},
        {"rowKey": "Yg==", "mutations": [{"deleteFromFamily": {"familyName": "f"}}]}]}),
    entry("MutateRow", {"rowKey": "eA=="}, granted=False),
    entry("ReadRows", {"rows": {"rowKeys": ["Yw==", "ZA=="],
                                "rowRanges": [{"endKeyOpen": "ZQ=="}, {"startKeyClosed": "Zg=="}]}}),
], 1)), "audit")
spark.conf.set("spark.sql.parquet.writeLegacyFormat", "true")
write_with_spark(frame, "spark-legacy-zstd", compression="zstd")
