import static java.nio.charset.StandardCharsets.UTF_8;

import module java.net.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

final Map<String, Object> KAFKA = Map.of("bootstrap.servers", "127.0.0.1:19092", "acks", "all");
final String REGISTRY = "http://127.0.0.1:18081";
final ObjectMapper JSON = new ObjectMapper();
final Schema SCHEMA = SchemaBuilder.record("Account")
        .fields()
        .requiredString("acid")
        .requiredLong("balance")
        .endRecord();

/** Publishes a file of {@code acid,balance} lines as one snapshot, and prints its run. Arguments: DATE FILE. */
void main(String[] args) throws Exception {
    String date = LocalDate.parse(args[0]).toString();
    String run = UUID.randomUUID().toString();
    int schemaId = register("account.snapshots-value");
    AtomicReference<Exception> failure = new AtomicReference<>();
    long rows = 0;

    try (BufferedReader lines = Files.newBufferedReader(Path.of(args[1]));
            var producer = new KafkaProducer<>(KAFKA, new StringSerializer(), new ByteArraySerializer())) {
        for (String line; failure.get() == null && (line = lines.readLine()) != null; rows++) {
            String[] fields = line.split(",");
            GenericRecord row = new GenericData.Record(SCHEMA);
            row.put("acid", fields[0]);
            row.put("balance", Long.parseLong(fields[1]));

            var record = new ProducerRecord<>("account.snapshots", fields[0], encode(schemaId, row));
            record.headers().add("zipper.date", date.getBytes(UTF_8)).add("zipper.run", run.getBytes(UTF_8));
            producer.send(record, (metadata, error) -> failure.compareAndSet(null, error));
        }
        // flush() waits for every answer, but only the callbacks tell of a failure.
        producer.flush();
        if (failure.get() != null) {
            throw new IOException("A row did not reach Kafka, so no manifest is sent", failure.get());
        }
        // The file has one line a key, so its lines are the distinct keys.
        byte[] manifest = JSON.writeValueAsBytes(Map.of("date", date, "run", run, "rows", rows));
        producer.send(new ProducerRecord<>("account.control", manifest)).get();
    }
    IO.println(run);
}

/** The schema's id. A schema that is registered already keeps the one it has. */
int register(String subject) throws IOException, InterruptedException {
    String body = JSON.writeValueAsString(Map.of("schema", SCHEMA.toString()));
    HttpRequest request = HttpRequest.newBuilder(URI.create(REGISTRY + "/subjects/" + subject + "/versions"))
            .header("Content-Type", "application/vnd.schemaregistry.v1+json")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> answer = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    if (answer.statusCode() != 200) {
        throw new IOException("The registry refused the schema: " + answer.body());
    }
    return JSON.readTree(answer.body()).required("id").asInt();
}

/** Confluent's wire format: the byte 0, the schema id in four big-endian bytes, and the row as binary Avro. */
byte[] encode(int schemaId, GenericRecord row) throws IOException {
    var out = new ByteArrayOutputStream();
    out.write(ByteBuffer.allocate(5).put((byte) 0).putInt(schemaId).array());
    new GenericDatumWriter<>(SCHEMA).write(row, EncoderFactory.get().directBinaryEncoder(out, null));
    return out.toByteArray();
}
