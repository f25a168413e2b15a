package dev.onceward.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.bench.report.Finding.Verdict;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingTest {

    @ParameterizedTest
    @CsvSource({"400, 100, MET", "399, 100, SHORT", "400, NaN, NOT_COMPARED"})
    void aRateMustReachItsMultipleOfTheBaseline(double ours, double theirs, Verdict verdict) {
        assertThat(Finding.faster("Orders", 4, "Direct", ours, theirs).verdict())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({"50, 100, MET", "51, 100, SHORT", "NaN, 100, SHORT"})
    void aLatencyMustStayWithinItsShareOfTheBaseline(double ours, double theirs, Verdict verdict) {
        assertThat(Finding.sooner("p99", 0.5, "Direct", ours, theirs).verdict()).isEqualTo(verdict);
    }
}
