# Zipper's image. With --target connect, a Kafka Connect worker that has Debezium's JDBC sink.
FROM maven:3.10.0-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
RUN mvn -B -Dquick -Dmaven.test.skip package \
    && mkdir /zipper && tar -xzf target/zipper-*.tar.gz -C /zipper --strip-components=1
RUN mvn -B dependency:unpack -Dartifact=io.debezium:debezium-connector-jdbc:3.6.0.Final:tar.gz:plugin -DoutputDirectory=/plugins

FROM confluentinc/cp-kafka-connect:8.3.2 AS connect
COPY --from=build /plugins /usr/share/zipper-plugins

FROM eclipse-temurin:25.0.3_9-jre-noble AS zipper
RUN useradd --system --uid 10001 --create-home --home-dir /var/lib/zipper zipper
COPY --from=build /zipper /opt/zipper
ENV PATH=/opt/zipper/bin:$PATH
USER 10001
WORKDIR /var/lib/zipper
EXPOSE 18080
ENTRYPOINT ["zipper"]
CMD ["--help"]
