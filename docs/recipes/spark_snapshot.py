"""Publishes Parquet files with the columns acid and balance as one snapshot. Arguments: DATE PATH."""

import json
import sys
import uuid
from datetime import date
from urllib.request import Request, urlopen

from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.sql.avro.functions import to_avro

TABLE, KEY = "account", "acid"
KAFKA = {"kafka.bootstrap.servers": "127.0.0.1:19092", "kafka.acks": "all"}
REGISTRY = "http://127.0.0.1:18081"
SCHEMA = {
    "type": "record",
    "name": "Account",
    "fields": [{"name": "acid", "type": "string"}, {"name": "balance", "type": "long"}],
}


def wire_prefix():
    """Registers the schema, and returns what goes before each row: the byte 0 and the schema's id."""
    request = Request(
        f"{REGISTRY}/subjects/{TABLE}.snapshots-value/versions",
        json.dumps({"schema": json.dumps(SCHEMA)}).encode(),
        {"Content-Type": "application/vnd.schemaregistry.v1+json"},
    )
    with urlopen(request, timeout=60) as answer:
        return b"\0" + json.load(answer)["id"].to_bytes(4, "big")


def header(name, text):
    return F.struct(F.lit(name).alias("key"), F.lit(text.encode()).alias("value"))


def send(records, topic):
    """Returns once Kafka has acknowledged every record, and raises otherwise."""
    records.write.format("kafka").options(**KAFKA).option("topic", topic).save()


def publish(frame, day):
    """The frame is computed more than once, and must give the same rows each time."""
    run = str(uuid.uuid4())
    rows = frame.select(KEY).distinct().count()
    row = F.struct(*(field["name"] for field in SCHEMA["fields"]))
    records = frame.select(
        F.col(KEY).cast("string").alias("key"),
        F.concat(F.lit(wire_prefix()), to_avro(row, json.dumps(SCHEMA))).alias("value"),
        F.array(header("zipper.date", day.isoformat()), header("zipper.run", run)).alias("headers"),
    )
    send(records, f"{TABLE}.snapshots")
    manifest = json.dumps({"date": day.isoformat(), "run": run, "rows": rows})
    send(frame.sparkSession.range(1).select(F.lit(manifest).alias("value")), f"{TABLE}.control")


if __name__ == "__main__":
    spark = SparkSession.builder.appName(f"{TABLE} snapshot").getOrCreate()
    publish(spark.read.parquet(sys.argv[2]), date.fromisoformat(sys.argv[1]))
