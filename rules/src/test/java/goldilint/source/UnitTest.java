package goldilint.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            COUNT   | 0          | 0
            COUNT   | 4.04       | 4.04
            COUNT   | 44907.4    | 44,907
            COUNT   | -123456    | -123,456
            COUNT   | 62914560   | 62.9 million
            SECONDS | 0.0042     | 4.2 ms
            SECONDS | 36.13      | 36 s
            SECONDS | 483.6      | 8.1 min
            SECONDS | 9000       | 2.5 h
            SECONDS | 3.7e31     | over 100 years
            COUNT   | 9.1e35     | over 1,000 trillion
            BYTES   | 512        | 512 bytes
            BYTES   | 4.096e10   | 41 GB
            SHARE   | 0.064      | 6.4%
            SHARE   | 0.998      | 99.8%
            SHARE   | 1          | 100%
            FLAG    | 0          | no
            """)
    void numbersReadAsPeopleWriteThem(Unit unit, double value, String text) {
        assertThat(unit.format(value)).isEqualTo(text);
    }
}
