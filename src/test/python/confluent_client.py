"""Publishes snapshots and reads the chain with Confluent's Python client alone.

It needs `confluent-kafka[avro]`, `zipper` on the PATH, and a new `zipper local` running in this folder with

    tables: {account: {key: [acid]}}
"""

import json
import subprocess
import time
import uuid
from datetime import date
from decimal import Decimal

from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, KafkaException, Producer, TopicPartition
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

TABLE = "account"
KAFKA = {"bootstrap.servers": "127.0.0.1:19092"}
REGISTRY = SchemaRegistryClient({"url": "http://127.0.0.1:18081"})
TIMEOUT_SECONDS = 120

SCHEMA = {
    "type": "record",
    "name": "Account",
    "fields": [
        {"name": "acid", "type": "string"},
        {"name": "owner", "type": ["null", "string"], "default": None},
        {"name": "balance", "type": {"type": "bytes", "logicalType": "decimal", "precision": 12, "scale": 2}},
    ],
}


def send(producer, topic, values, headers=None):
    """Returns once the brokers have every value."""
    errors = []
    for value in values:
        while True:
            try:
                producer.produce(
                    topic, value, headers=headers, on_delivery=lambda error, _: error and errors.append(error)
                )
                break
            except BufferError:
                producer.poll(1)
    if producer.flush(TIMEOUT_SECONDS) or errors:
        raise RuntimeError(f"Not everything reached {topic}: {errors[:1]}")


def publish(producer, day, rows):
    """Sends one snapshot under a run of its own, with null Kafka keys, and only then its manifest."""
    topic = f"{TABLE}.snapshots"
    run = str(uuid.uuid4())
    serialize = AvroSerializer(REGISTRY, json.dumps(SCHEMA))
    context = SerializationContext(topic, MessageField.VALUE)
    headers = {"zipper.date": day.isoformat(), "zipper.run": run}
    send(producer, topic, (serialize(row, context) for row in rows), headers)
    send(producer, f"{TABLE}.control", [json.dumps({"date": day.isoformat(), "run": run, "rows": len(rows)})])


def wait(day):
    """Returns once the warehouse has the date, and raises if it is held."""
    subprocess.run(["zipper", "wait", TABLE, "--date", day.isoformat(), "--timeout", str(TIMEOUT_SECONDS)], check=True)


def read_chain():
    """The versions by business key and begin date. A later record replaces an earlier one, and a tombstone deletes it."""
    topic = f"{TABLE}.chain"
    deserialize = AvroDeserializer(REGISTRY)
    settings = {
        "group.id": "chain-reader",
        "enable.auto.commit": False,
        "isolation.level": "read_committed",
        "enable.partition.eof": True,
    }
    consumer = Consumer(KAFKA | settings)
    try:
        unread = set(consumer.list_topics(topic, TIMEOUT_SECONDS).topics[topic].partitions)
        consumer.assign([TopicPartition(topic, partition, OFFSET_BEGINNING) for partition in unread])
        versions = {}
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while unread:
            message = consumer.poll(max(0, deadline - time.monotonic()))
            if message is None:
                raise TimeoutError(f"Partitions {unread} of {topic} were not read to their ends")
            if message.error() is None:
                key = deserialize(message.key(), SerializationContext(topic, MessageField.KEY))
                value = deserialize(message.value(), SerializationContext(topic, MessageField.VALUE))
                versions[key["acid"], key["begindt"]] = value
            elif message.error().code() == KafkaError._PARTITION_EOF:
                unread.discard(message.partition())
            else:
                raise KafkaException(message.error())
        return {key: version for key, version in versions.items() if version is not None}
    finally:
        consumer.close()


def account(acid, owner, balance, **dates):
    return {"acid": acid, "owner": owner, "balance": Decimal(balance), **dates}


def main():
    first, second, third, open_end = date(2016, 11, 1), date(2016, 11, 2), date(2016, 11, 3), date(2999, 12, 31)
    snapshots = {
        first: [account("A", "张三", "4439.00"), account("B", None, "1287.50"), account("C", "Carol", "-88.88")],
        second: [account("A", "张三", "8234.00"), account("B", None, "1287.50"), account("C", "Carol", "-88.88")],
        third: [account("A", "张三", "8234.00"), account("B", None, "1287.50")],
    }
    producer = Producer(KAFKA | {"enable.idempotence": True})
    for day, rows in snapshots.items():
        publish(producer, day, rows)
    for day in snapshots:
        wait(day)

    chain = [version for _, version in sorted(read_chain().items())]
    assert chain == [
        account("A", "张三", "4439.00", begindt=first, enddt=second),
        account("A", "张三", "8234.00", begindt=second, enddt=open_end),
        account("B", None, "1287.50", begindt=first, enddt=open_end),
        account("C", "Carol", "-88.88", begindt=first, enddt=third),
    ], chain
    print(f"Confluent's client read the {len(chain)} expected versions.")


if __name__ == "__main__":
    main()
