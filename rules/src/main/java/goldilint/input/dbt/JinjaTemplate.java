package goldilint.input.dbt;

import goldilint.input.HostDirectives;
import goldilint.input.dbt.JinjaValues.Unknown;
import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.source.Unreadable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fills in a template's expressions and follows its {@code set}, {@code if} and {@code for}. It calls no macro. */
final class JinjaTemplate {
    private static final Pattern FOR = Pattern.compile("([\\w\\s,()]{1,200}?)\\bin\\b");
    private static final Pattern WORD = Pattern.compile("\\w+");

    /**
     * Some of the result, and the stretch of the template that gave it.
     *
     * @param once the template has this very text, and uses it nowhere else
     */
    record Output(String text, int start, int end, boolean once) {}

    private final SourceFile file;
    private final Function<String, Object> globals;
    private final Set<String> guesses = new LinkedHashSet<>();
    private Map<String, Object> locals = new HashMap<>();
    private List<Output> output = new ArrayList<>();
    private int current;
    private int currentEnd;
    private int loops;
    private long work;

    JinjaTemplate(SourceFile file, Function<String, Object> globals) {
        this.file = file;
        this.globals = globals;
    }

    static boolean fits(long characters) {
        return characters <= Limits.TEMPLATE_CHARACTERS;
    }

    /** A value from a YAML file or a hook. One that is a single expression keeps its type. */
    static Object valueOf(String text, Function<String, Object> globals) {
        SourceFile file = new SourceFile("", text.strip());
        try {
            List<JinjaTag> tags = JinjaTag.parse(file);
            JinjaTemplate template = new JinjaTemplate(file, globals);
            if (tags.size() == 3
                    && tags.get(1).kind().equals(JinjaTag.EXPRESSION)
                    && tags.get(1).end() - tags.get(1).start() == file.length()) {
                return template.evaluate(tags.get(1), tags.get(1).from());
            }
            String result = textOf(template.render(tags));
            return template.guesses.isEmpty()
                    ? result
                    : new Unknown(template.guesses.iterator().next(), false);
        } catch (ParseException broken) {
            return JinjaValues.UNSUPPORTED;
        }
    }

    static String textOf(List<Output> output) {
        return output.stream().map(Output::text).collect(Collectors.joining());
    }

    /** The macros and conditions for want of which the result may not be dbt's. */
    Set<String> guesses() {
        return guesses;
    }

    /** The tag that is being worked out. */
    SourceSpan currentTag() {
        return new SourceSpan(file, current, currentEnd);
    }

    List<Output> render(List<JinjaTag> tags) {
        List<Output> outer = output;
        List<Output> inner = new ArrayList<>();
        output = inner;
        tags.forEach(this::run);
        output = outer;
        return inner;
    }

    private void run(JinjaTag tag) {
        spend(1L + tag.end() - tag.start());
        String content = tag.content(file.text());
        switch (tag.kind()) {
            case JinjaTag.TEXT -> output.add(new Output(content, tag.start(), tag.end(), loops == 0));
            case JinjaTag.EXPRESSION -> write(evaluate(tag, tag.from()), tag);
            case JinjaTag.COMMENT -> {
                SourceSpan inside = new SourceSpan(file, tag.from(), tag.to());
                if (HostDirectives.isOne(inside)) {
                    write(HostDirectives.asSql(inside), tag);
                }
            }
            case "if" -> choose(tag);
            case "for" -> loop(tag, content);
            case "set" -> assign(tag, content);
            case "do" -> {
                // It may have changed a list or a map.
                if (evaluate(tag, tag.from()).equals(JinjaValues.UNSUPPORTED)) {
                    guesses.add("{% do %}");
                }
            }
            case "raw", "snapshot" -> tag.body().forEach(this::run);
            case "macro", "test", "materialization", "docs" -> {}
            default -> guesses.add("{% " + tag.kind() + " %}");
        }
    }

    private Object evaluate(JinjaTag tag, int from) {
        current = tag.start();
        currentEnd = tag.end();
        Object value = JinjaExpression.evaluate(file.text(), from, tag.to(), name -> {
            Object named = locals.containsKey(name) ? JinjaValues.at(locals, name) : globals.apply(name);
            // Past the limit nothing has a value, so that the rest of the expression is quick.
            work += named instanceof String text ? text.length() : named instanceof List<?> list ? list.size() : 0;
            return fits(work) ? named : JinjaValues.UNSUPPORTED;
        });
        spend(value instanceof String text ? text.length() : 0);
        return value;
    }

    private void write(Object value, JinjaTag tag) {
        if (value instanceof Unknown unknown
                && !unknown.variable()
                && !file.line(file.lineOf(tag.start())).text().stripLeading().startsWith("--")) {
            guesses.add(unknown.name());
        }
        output.add(new Output(JinjaValues.text(value), tag.start(), tag.end(), false));
    }

    /** A condition that is unknown counts as true. */
    private void choose(JinjaTag block) {
        boolean taken = holds(block);
        for (JinjaTag tag : block.body()) {
            spend(1);
            if (tag.kind().equals("elif") || tag.kind().equals("else")) {
                if (taken) {
                    return;
                }
                taken = tag.kind().equals("else") || holds(tag);
            } else if (taken) {
                run(tag);
            }
        }
    }

    private boolean holds(JinjaTag tag) {
        spend(tag.end() - tag.start());
        Object condition = evaluate(tag, tag.from());
        if (condition instanceof Unknown unknown) {
            guesses.add(unknown.name());
        }
        return JinjaValues.isTrue(condition);
    }

    /** A list that is unknown counts as one unknown item. */
    private void loop(JinjaTag block, String content) {
        Matcher head = FOR.matcher(content);
        boolean plain = head.lookingAt();
        Object list = plain ? evaluate(block, block.from() + head.end()) : JinjaValues.UNSUPPORTED;
        if (!(list instanceof List || list instanceof Map)) {
            list = list instanceof Unknown ? list : JinjaValues.UNSUPPORTED;
            guesses.add(((Unknown) list).name());
        }
        List<Object> items = JinjaValues.items(list);
        Map<String, Object> outer = locals;
        loops++;
        for (int at = 0; at < items.size(); at++) {
            spend(content.length() + (long) outer.size());
            locals = new HashMap<>(outer);
            bind(plain ? head.group(1) : "", items.get(at));
            locals.put(
                    "loop",
                    Map.of(
                            "index",
                            at + 1L,
                            "index0",
                            (long) at,
                            "first",
                            at == 0,
                            "last",
                            at == items.size() - 1,
                            "length",
                            (long) items.size()));
            block.body().forEach(this::run);
        }
        loops--;
        locals = outer;
    }

    private void assign(JinjaTag tag, String content) {
        int equals = content.indexOf('=');
        String target = equals < 0 ? content : content.substring(0, equals);
        Object value;
        if (equals >= 0) {
            value = evaluate(tag, tag.from() + equals + 1);
        } else {
            // What the block leaves open matters only where its text is used.
            Set<String> before = new LinkedHashSet<>(guesses);
            guesses.clear();
            String text = textOf(render(tag.body()));
            value = guesses.isEmpty() ? text : new Unknown(guesses.iterator().next(), false);
            guesses.clear();
            guesses.addAll(before);
        }
        bind(target.split("[.|]", 2)[0], target.matches("[\\w\\s,]*") ? value : JinjaValues.UNSUPPORTED);
    }

    private void bind(String target, Object value) {
        List<String> names =
                WORD.matcher(target).results().map(name -> name.group()).toList();
        for (int at = 0; at < names.size(); at++) {
            locals.put(names.get(at), names.size() == 1 ? value : JinjaValues.member(value, (long) at));
        }
    }

    private void spend(long characters) {
        work += characters;
        if (!fits(work)) {
            throw new ParseException(
                    "the template expands past " + Prose.limit(Limits.TEMPLATE_CHARACTERS, "characters"),
                    Unreadable.Text.BUILT_AT_RUN_TIME);
        }
    }
}
