package goldilint.cli.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object under construction. Its values are strings, numbers, booleans, lists, maps and other objects. */
public final class Json {
    private static final MathContext DIGITS = new MathContext(6);

    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    /** An absent value is left out. */
    public Json put(String key, @Nullable Object value) {
        if (value != null) {
            fields.put(key, value);
        }
        return this;
    }

    /** An absent value is written as null. */
    public Json putNullable(String key, @Nullable Object value) {
        fields.put(key, value);
        return this;
    }

    public Json putAll(Json other) {
        fields.putAll(other.fields);
        return this;
    }

    /** Renders an object or a list, with a final line end. */
    public static String render(Object value) {
        StringWriter text = new StringWriter();
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter));
            write(json, value);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text + "\n";
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Json object) {
            write(json, object.fields);
        } else if (value instanceof Map<?, ?> fields) {
            json.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                json.writeFieldName(String.valueOf(field.getKey()));
                write(json, field.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Number number) {
            writeNumber(json, number.doubleValue());
        } else {
            json.writeString(String.valueOf(value));
        }
    }

    /** Whole numbers have no point, and no figure shows more decimals than a model can mean. */
    private static void writeNumber(JsonGenerator json, double number) throws IOException {
        if (!Double.isFinite(number)) {
            json.writeNull();
            return;
        }
        BigDecimal rounded = Math.abs(number) >= 1e5
                ? BigDecimal.valueOf(Math.rint(number))
                : BigDecimal.valueOf(number).round(DIGITS);
        json.writeNumber(rounded.stripTrailingZeros().toPlainString());
    }
}
