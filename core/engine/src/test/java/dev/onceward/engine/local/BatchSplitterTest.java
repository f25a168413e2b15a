package dev.onceward.engine.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.engine.local.BatchSplitter.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class BatchSplitterTest {
    private final List<Integer> committed = new ArrayList<>();
    private final List<Integer> setAside = new ArrayList<>();
    private int runs;

    @Property(seed = "12", tries = 300)
    void eachGoodItemCommitsOnceAndEachBadOneFailsOnceAlone(
            @ForAll @IntRange(max = 2_500) int size, @ForAll @Size(max = 200) Set<@IntRange(max = 2_500) Integer> bad) {
        split(size, bad);

        assertThat(committed.stream().sorted().toList())
                .isEqualTo(
                        items(size).stream().filter(item -> !bad.contains(item)).toList());
        assertThat(setAside.stream().sorted().toList())
                .isEqualTo(items(size).stream().filter(bad::contains).toList());
    }

    @Property(seed = "12", tries = 200)
    void oneBadItemInAThousandCostsAtMostThirteenRuns(@ForAll @IntRange(max = 999) int bad) {
        split(1_000, Set.of(bad));

        assertThat(runs).isLessThanOrEqualTo(13);
    }

    @Example
    void aBatchOfNothingButBadItemsCostsAFewRunsForEach() {
        split(1_000, Set.copyOf(items(1_000)));

        assertThat(runs).isLessThan(4_000);
    }

    private void split(int size, Set<Integer> bad) {
        committed.clear();
        setAside.clear();
        runs = 0;
        new BatchSplitter<Integer>(part -> {
                    runs++;
                    if (part.stream().noneMatch(bad::contains)) {
                        committed.addAll(part);
                        return Run.COMMITTED;
                    }
                    if (part.size() > 1) {
                        return Run.FAILED_TOGETHER;
                    }
                    setAside.addAll(part);
                    return Run.SET_ASIDE;
                })
                .runInParts(items(size));
    }

    private static List<Integer> items(int size) {
        return IntStream.range(0, size).boxed().toList();
    }
}
