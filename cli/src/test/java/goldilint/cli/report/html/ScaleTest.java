package goldilint.cli.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import goldilint.finding.Chart;
import goldilint.source.Unit;
import java.time.LocalDate;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScaleTest {
    private static final Scale.Room ACROSS = new Scale.Room(340, true);

    @ParameterizedTest
    @CsvSource({
        "COUNT, false, 3, 37, 0|5|10|15|20|25|30|35|40",
        "COUNT, false, 1, 2, 0|1|2",
        "SHARE, false, 0, 0.23, 0|5%|10%|15%|20%|25%",
        "BYTES, false, 1e9, 57.8e9, 0|20 GB|40 GB|60 GB",
        "COUNT, true, 150, 3e7, 100|1K|10K|100K|1M|10M",
        "COUNT, true, 1, 96, 1|2|4|8|16|32|64",
        "SECONDS, true, 0.7, 5000, 1 s|10 s|1 min|10 min|1 h",
        "SECONDS, true, 60, 60, 1 min|2 min"
    })
    void ticksAreRoundInTheirUnit(Unit unit, boolean logarithmic, double least, double most, String labels) {
        assertThat(labels(Scale.of(new Chart.Axis("", unit, logarithmic), new double[] {least, most}, ACROSS)))
                .isEqualTo(labels);
    }

    @ParameterizedTest
    @CsvSource({
        "2020-01-01, 2024-12-31, 2020|2021|2022|2023|2024",
        "2024-02-10, 2024-11-20, Apr 2024|Jul 2024|Oct 2024",
        "2024-03-01, 2024-03-03, 1 Mar 2024|2 Mar 2024|3 Mar 2024"
    })
    void datesAreTickedByTheCalendar(LocalDate first, LocalDate last, String labels) {
        assertThat(labels(Scale.between((double) first.toEpochDay(), (double) last.toEpochDay(), true, ACROSS)))
                .isEqualTo(labels);
    }

    @Test
    void keysFarFromZeroKeepTheDigitsThatDiffer() {
        assertThat(labels(Scale.between(50_000_000, 50_000_200, false, ACROSS)))
                .isEqualTo("50000000|50000100|50000200");
    }

    @Property(seed = "6", tries = 500)
    void anAxisHoldsItsDataAndHasTicksThatDiffer(
            @ForAll @DoubleRange(min = -3, max = 9) double exponent,
            @ForAll @DoubleRange(min = 0, max = 6) double decades,
            @ForAll boolean time,
            @ForAll boolean logarithmic,
            @ForAll boolean horizontal) {
        double[] values = {Math.pow(10, exponent), Math.pow(10, exponent + decades)};
        Scale scale = Scale.of(
                new Chart.Axis("", time ? Unit.SECONDS : Unit.COUNT, logarithmic),
                values,
                horizontal ? ACROSS : new Scale.Room(180, false));
        assertThat(scale.low()).isLessThanOrEqualTo(values[0] * 1.000001);
        assertThat(scale.high()).isGreaterThanOrEqualTo(values[1] * 0.999999);
        assertThat(scale.ticks())
                .extracting(Scale.Tick::label)
                .hasSizeGreaterThan(1)
                .doesNotHaveDuplicates();
    }

    private static String labels(Scale scale) {
        return scale.ticks().stream().map(Scale.Tick::label).collect(Collectors.joining("|"));
    }
}
