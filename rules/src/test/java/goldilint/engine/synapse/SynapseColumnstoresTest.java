package goldilint.engine.synapse;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SynapseColumnstoresTest {
    @ParameterizedTest
    @CsvSource({
        "100, xlargerc, 500",
        "300, largerc, 500",
        "500, mediumrc, 500",
        "1000, smallrc, 250",
        "1000, xlargerc, 7000",
        "2000, largerc, 4250",
        "30000, smallrc, 9000",
        "1500, staticrc80, 8000",
        "3000, staticrc30, 1000"
    })
    void memoryGrantsAreMicrosofts(int units, String resourceClass, int megabytes) {
        assertThat(SynapseColumnstores.grantMb(units, resourceClass)).isEqualTo(megabytes);
    }
}
