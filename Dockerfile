# One image for each service: docker build --build-arg MODULE=command-api -t onceward-api .
# MODULE is command-api, command-processor, ops/console, ops/gateway, ops/cli or ops/dev.

# This stage does not depend on MODULE, so that all images share one build.
FROM eclipse-temurin:25-jdk-noble AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2,sharing=locked \
    ./mvnw -B -Dquick -Dmaven.test.skip -pl command-api,command-processor,ops/console,ops/gateway,ops/dev -am package

FROM build AS layers
ARG MODULE=command-api
RUN java -Djarmode=tools -jar "$MODULE/target/$(basename "$MODULE")-exec.jar" \
    extract --layers --application-filename onceward.jar --destination /layers

FROM eclipse-temurin:25-jre-noble
# The base image has nothing that a health check could send HTTP with.
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/*
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --user-group --create-home onceward \
    && install -d -o onceward -g onceward -m 700 /home/onceward/.onceward
RUN printf '#!/bin/sh\nexec java -XX:+ExitOnOutOfMemoryError -jar /opt/onceward/onceward.jar "$@"\n' > /usr/local/bin/onceward \
    && chmod 755 /usr/local/bin/onceward
COPY --from=layers /layers/dependencies/ /opt/onceward/
COPY --from=layers /layers/spring-boot-loader/ /opt/onceward/
COPY --from=layers /layers/snapshot-dependencies/ /opt/onceward/
COPY --from=layers /layers/application/ /opt/onceward/
# A number, so that Kubernetes can tell that it is not root.
USER 10001
WORKDIR /home/onceward
ENTRYPOINT ["onceward"]
