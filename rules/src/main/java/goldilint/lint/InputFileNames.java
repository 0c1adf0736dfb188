package goldilint.lint;

import goldilint.catalog.Columnstore;
import goldilint.catalog.Declared;
import goldilint.catalog.Table;
import goldilint.finding.Evidence;
import goldilint.finding.Finding;
import goldilint.finding.Input;
import goldilint.lint.grading.Signatures;
import goldilint.rule.Workload;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.stats.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names the file that each input of a finding's simulation came from. */
record InputFileNames(Finding finding, Workload workload, Snapshot snapshot) {
    private static final int MOST_NAMED = 3;

    private record TablesByKey(Map<String, Table> all) {
        TablesByKey(Workload workload) {
            this(workload.catalog().tables().stream()
                    .collect(Collectors.toMap(
                            table -> Input.key(table.name(), ""), table -> table, (first, second) -> first)));
        }
    }

    Finding named() {
        Finding.Advice advice = finding.advice();
        return advice == null
                ? finding
                : finding.withAdvice(new Finding.Advice(() -> named(advice.evidence()), advice::fix, advice::saving));
    }

    private Evidence named(Evidence evidence) {
        return evidence.withInputs(evidence.inputs().stream()
                .map(input ->
                        input.from(Prose.firstFew(filesOf(input).distinct().toList(), MOST_NAMED)))
                .toList());
    }

    private Stream<String> filesOf(Input input) {
        Optional<Table> owner = ownerOf(input);
        String key = owner.map(table ->
                        input.name().substring(Input.key(table.name(), "").length()))
                .orElse(input.name());
        return switch (input.origin()) {
            case SNAPSHOT ->
                snapshot.filesOf(owner.map(table -> List.of(table.name())).orElse(finding.tables()), key).stream();
            case DDL ->
                owner.or(this::mainTable).stream()
                        .map(table -> declaration(table, key).toString());
            case QUERY ->
                Signatures.isAboutTable(finding) && !finding.related().isEmpty()
                        ? finding.related().stream()
                                .map(related -> related.span().file().name())
                        : Stream.of(finding.span().toString());
            case PLAN ->
                workload.plans().byQuery().entrySet().stream()
                        .filter(each -> finding.span()
                                .contains(each.getKey().statement().span()))
                        .map(each -> each.getValue().span().file().name())
                        .sorted();
            default -> Stream.empty();
        };
    }

    /** The table under whose entry a snapshot would hold it. */
    private Optional<Table> ownerOf(Input input) {
        String name = input.name();
        return finding.tables().stream()
                .flatMap(table -> workload.catalog().findTable(table).stream())
                .filter(table -> name.startsWith(Input.key(table.name(), "")))
                .findFirst()
                .or(() -> IntStream.range(0, name.length())
                        .filter(at -> name.charAt(at) == '.')
                        .mapToObj(dot -> workload.study(TablesByKey.class, TablesByKey::new)
                                .all()
                                .get(name.substring(0, dot + 1)))
                        .filter(Objects::nonNull)
                        .reduce((shorter, longer) -> longer));
    }

    private Optional<Table> mainTable() {
        return Optional.ofNullable(finding.table()).flatMap(workload.catalog()::findTable);
    }

    /** A later ALTER may have set it. */
    private static SourceSpan declaration(Table table, String key) {
        Declared<?> declared = switch (key) {
            case "pctfree" -> table.segment().pctfree();
            case "compression" -> table.segment().compression();
            case "degree" -> table.declaredDegree();
            default -> null;
        };
        Columnstore columnstore = table.columnstore();
        return declared != null
                ? declared.statement()
                : columnstore != null && key.endsWith("order") ? columnstore.statement() : table.designedAt();
    }
}
