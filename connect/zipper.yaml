# The three worked examples, on the services of docker-compose.yml. The connectors in debezium/ are what
# `zipper setup --print -c connect/zipper.yaml` shows; those in confluent/ are the same with `sink: confluent`.
# `zipper setup` creates them. To post one yourself, put the password in place of the asterisks.
kafka: {bootstrap.servers: "kafka:9092"}
registry: {schema.registry.url: "http://registry:8081"}
connect: {url: "http://connect:8083", sink: debezium}
warehouse: {url: "jdbc:postgresql://postgres:5432/zipper", user: zipper, password: "${env:DW_PASSWORD}"}
tables:
  account:
    key: [acid]
    schema: ../schemas/account.avsc
    date-column: curdt
  balance:
    key: [ID]
    schema: ../schemas/balance.avsc
    track: [BAL]
    missing: keep
    begin-column: START_DT
    end-column: END_DT
    open-end: 2999-01-01
  status:
    key: [账户ID]
    schema: ../schemas/status.avsc
    date-column: 数据日期
