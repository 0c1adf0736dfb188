package goldilint.cli.baseline;

/**
 * One entry of a baseline.
 *
 * @param file relative to the baseline's folder
 * @param table empty if the finding has none
 */
record BaselineEntry(String rule, String file, String table, String digest, String before, String after) {}
