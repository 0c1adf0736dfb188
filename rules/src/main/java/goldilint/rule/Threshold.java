package goldilint.rule;

/**
 * A number that users can set under a rule in goldilint.yaml. The rule's page in rule-docs says what it means.
 *
 * @param key its name under the rule, with its unit: {@code min_seconds}
 */
public record Threshold(String rule, String key, double byDefault, double least, double most) {}
