package goldilint.stats;

import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.LineReader;
import goldilint.source.StreamedFile;
import goldilint.stats.export.Exports;
import goldilint.stats.format.Entry;
import goldilint.stats.format.SnapshotKeys;
import goldilint.stats.format.SnapshotWriter;
import goldilint.stats.format.SystemKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A snapshot made from exports. */
public final class Import {
    private final Exports exports;
    private final Entry snapshot;
    private final SnapshotComments comments;
    private final Refresh refresh;

    private Import(Exports exports, Entry snapshot, SnapshotComments comments, Refresh refresh) {
        this.exports = exports;
        this.snapshot = snapshot;
        this.comments = comments;
        this.refresh = refresh;
    }

    /** Of all tables. */
    public static Import of(List<StreamedFile> files, @Nullable StreamedFile oldFile) {
        return of(files, oldFile, name -> true);
    }

    /**
     * Refreshes what the exports measure, and keeps the rest of the old snapshot and of any snapshot among the files.
     *
     * @param isUsed whether to add a table, by its name in upper case and without its schema
     * @throws InputException if an export cannot be read, or the old file is no snapshot of the same platform
     */
    public static Import of(List<StreamedFile> files, @Nullable StreamedFile oldFile, Predicate<String> isUsed) {
        List<StreamedFile> exportFiles =
                files.stream().filter(file -> !Snapshot.isYaml(file)).toList();
        if (exportFiles.isEmpty()) {
            throw new InputException(
                    "there is no export among the files. A YAML snapshot needs no import: pass it with --stats.");
        }
        Exports exports = Exports.read(exportFiles);
        Entry fresh = exports.snapshot().copy();
        Entry replacedEntry = oldSnapshot(started(oldFile == null ? StreamedFile.of("", "") : oldFile), fresh);
        SnapshotComments comments = new SnapshotComments(replacedEntry);
        Entry old =
                files.stream().filter(Snapshot::isYaml).map(SnapshotKeys::read).reduce(replacedEntry, Entry::with);

        Set<String> known =
                old.list(SnapshotKeys.TABLES).stream().map(Import::bareName).collect(Collectors.toSet());
        fresh.put(
                SnapshotKeys.TABLES,
                fresh.list(SnapshotKeys.TABLES).stream()
                        .filter(table -> isUsed.or(known::contains).test(bareName(table)))
                        .toList());

        Entry snapshot = old.with(fresh);
        snapshot.put(SnapshotKeys.EXPORTED, fresh.get(SnapshotKeys.EXPORTED));
        Dialect dialect =
                Objects.requireNonNullElse(snapshot.constant(SnapshotKeys.DIALECT, Dialect.class), exports.naming());
        Refresh refresh = new Refresh(old, fresh, dialect);
        snapshot.put(SnapshotKeys.TABLES, refresh.tables());

        return new Import(exports, snapshot, comments, refresh);
    }

    public int tables() {
        return refresh.tables().size();
    }

    /** Sentences on what was left out, kept or moved. They are complete once the snapshot is written. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>(exports.remarks());
        remarks.addAll(refresh.remarks());
        if (comments.moved() > 0) {
            remarks.add("Comments moved to the line above their table or section: " + comments.moved() + ".");
        }
        return remarks;
    }

    public String yaml() {
        StringBuilder yaml = new StringBuilder();
        writeTo(yaml::append);
        return yaml.toString();
    }

    /**
     * Hands over the text a table at a time.
     *
     * @throws InputException if a column in a large file is wrong, or the text grows too large
     */
    public void writeTo(Consumer<String> out) {
        SnapshotWriter.write(snapshot, this::commentsAbove, out);
    }

    private static String bareName(Entry table) {
        return table.name().last().text().toUpperCase(Locale.ROOT);
    }

    /** A file that is empty, or has only comments, is a snapshot that was not yet begun. */
    private static StreamedFile started(StreamedFile file) {
        try (LineReader lines = file.lines()) {
            while (lines.next()) {
                if (!lines.text().isBlank() && !lines.text().startsWith("#")) {
                    return file;
                }
            }
        }
        return StreamedFile.of(file.name(), file.head(Integer.MAX_VALUE) + "\nversion: " + SnapshotKeys.FORMAT_VERSION);
    }

    private List<String> commentsAbove(Entry entry) {
        if (entry.shape().equals(SnapshotKeys.SHAPE)) {
            return comments.atTop();
        }
        List<Entry> before = entry.shape().equals(SystemKeys.SHAPE) ? List.of(entry) : refresh.before(entry);
        return before.stream().flatMap(each -> comments.of(each).stream()).toList();
    }

    private static Entry oldSnapshot(StreamedFile file, Entry fresh) {
        Entry old;
        try {
            old = SnapshotKeys.read(file);
        } catch (InputException invalid) {
            throw new InputException(
                    file + " is not a valid snapshot, so it was not replaced. " + invalid.getMessage());
        }
        String was = old.get(SnapshotKeys.DIALECT);
        String is = fresh.get(SnapshotKeys.DIALECT);
        if (was != null && is != null && !was.equals(is)) {
            throw new InputException(
                    file + " is a snapshot of " + was + " and the export is from " + is + ", so it was not replaced.");
        }
        return old;
    }
}
