package dev.onceward.systemtests.contract;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.SubmissionStore;
import dev.onceward.systemtests.fixture.Site;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest extends Contract {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'decimal':100.00}",
                "{'decimal':19.90}",
                "{'decimal':0.000}",
                "{'prices':{'a':5.0}}",
                "{'anything':[1.10,2]}",
                "{'big':123456789012345678901234567890}",
                "{'whole':9007199254740993}",
                "{'real':0.1}",
                "{'offset':'2027-01-01T00:30:00+03:00'}",
                "{'zoned':'2027-01-01T00:30:00-09:30'}",
                "{'instant':'2027-01-01T00:30:00.123456789Z'}",
                "{'date':'2027-01-01'}",
                "{'bytes':'AAEC'}"
            })
    void aValueReachesTheHandlerAndComesBackAsItWasWritten(String sent) {
        String body = sent.replace('\'', '"');

        assertThat(waiting.post("/samples", key, body).body()).isEqualTo(body);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            instant | 1798763400000
            instant | "1798763400000"
            offset  | 1798763400
            offset  | "2027-01-01T00:30:00"
            date    | 20270101
            date    | "2027-01-01T23:30:00Z"
            local   | "2027-01-01T23:30:00Z"
            duration| 30
            real    | "NaN"
            real    | "-Infinity"
            real    | 1e400
            real    | 9007199254740993
            small   | 40000
            whole   | 1.5
            letter  | 65
            id      | "AAAAAAAAAAAAAAAAAAAAAA=="
            bytes   | [200]
            tags    | ["a","a"]
            """)
    void aValueThatItsTypeCannotHoldAsMeantIsRefusedByName(String member, String value) {
        Reply reply = client.post("/samples", key, "{\"" + member + "\":" + value + "}");

        assertProblem(reply, 400, "body-invalid");
        assertThat(reply.text("/errors/0/pointer")).isEqualTo("/" + member);
        assertThat(SITE.records(key)).isZero();
    }

    @Test
    void aRequestThatAnEarlierReleaseAcceptedStillRunsAndIsReplayed() {
        String body = "{\"instant\":1798763400,\"tags\":[\"a\",\"a\"]}";
        new SubmissionStore(new Database(SITE.database.dataSource()))
                .record(List.of(Site.submission("sample", key, body)));

        assertThat(waiting.post("/samples", key, body).text("/instant")).isEqualTo("2027-01-01T00:30:00Z");
    }
}
