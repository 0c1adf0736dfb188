package goldilint.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import goldilint.catalog.ObjectName;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableNamesTest {
    @ParameterizedTest
    @CsvSource({
        "ORDERS_BAK, true, true",
        "ORDERS_BKP, true, true",
        "OrdersBkup, true, true",
        "SCRATCH_ORDERS, true, true",
        "STG_ORDERS, true, false",
        "ORDERS_20240630, false, true",
        "TEMPERATURES, false, false"
    })
    void everySpellingOfABackupOrWorkTableCountsAlike(String name, boolean staging, boolean scratch) {
        assertThat(TableNames.isStaging(new ObjectName(null, name))).isEqualTo(staging);
        assertThat(TableNames.isScratch(new ObjectName(null, name))).isEqualTo(scratch);
    }
}
