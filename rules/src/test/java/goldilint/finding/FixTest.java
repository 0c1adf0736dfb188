package goldilint.finding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FixTest {
    @Test
    void furtherAlternativesAreLookedForOnceAndOnlyOnDemand() {
        Fix.Alternative own = new Fix.Alternative("Rebuild.", "", "");
        Fix.Alternative further = new Fix.Alternative("Hint.", "", "");
        AtomicInteger searches = new AtomicInteger();
        Fix fix = new Fix(Fix.Kind.INDEX, "Index.", "", "", List.of(own))
                .orElse(() -> {
                    searches.incrementAndGet();
                    return List.of(further);
                })
                .marked(Fix.Safety.SAME_DDL);

        assertThat(searches).hasValue(0);
        assertThat(fix.alternatives()).containsExactly(own, further);
        assertThat(fix.alternatives()).hasSize(2);
        assertThat(searches).hasValue(1);
    }
}
