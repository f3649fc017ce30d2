package dev.millrace.processors.jdbc.sql;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.Type;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills the {@code ?} of a user's statement, from the setting {@code arguments} or from NiFi's attributes. */
public final class Arguments {
    public static final String DOC = "The values for the `?` in the statement, in order. They are bound as parameters,"
            + " so no value can change the statement. Without this, they come from the attributes `sql.args.N.type`"
            + " (a JDBC type number), `sql.args.N.value` and `sql.args.N.format`, as in NiFi.";

    private static final Pattern TYPE_ATTRIBUTE = Pattern.compile("sql\\.args\\.(\\d{1,5})\\.type");
    private static final Map<String, DateTimeFormatter> NAMED_FORMATS = Map.of(
            "BASIC_ISO_DATE", DateTimeFormatter.BASIC_ISO_DATE,
            "ISO_ORDINAL_DATE", DateTimeFormatter.ISO_ORDINAL_DATE,
            "ISO_WEEK_DATE", DateTimeFormatter.ISO_WEEK_DATE,
            "ISO_ZONED_DATE_TIME", DateTimeFormatter.ISO_ZONED_DATE_TIME,
            "RFC_1123_DATE_TIME", DateTimeFormatter.RFC_1123_DATE_TIME);

    private Arguments() {}

    public static void bind(
            PreparedStatement statement, Dialect dialect, List<Expression> setting, Expression.Scope attributes)
            throws SQLException {
        for (int index = 0; index < setting.size(); index++) {
            ColumnWriter.bindText(statement, index + 1, setting.get(index).evaluate(attributes), dialect);
        }
        if (setting.isEmpty()) {
            for (String name : attributes.names()) {
                Matcher typed = TYPE_ATTRIBUTE.matcher(name);
                if (typed.matches()) {
                    int index = Integer.parseInt(typed.group(1));
                    bindAttribute(statement, dialect, index, "sql.args." + index, attributes);
                }
            }
        }
    }

    /** Fills one {@code ?} from the attributes whose names start with a prefix. */
    public static void bindAttribute(
            PreparedStatement statement, Dialect dialect, int index, String prefix, Expression.Scope attributes)
            throws SQLException {
        String typeText = String.valueOf(attributes.get(prefix + ".type")).strip();
        if (!typeText.matches("-?\\d{1,9}")) {
            throw new DataException("'" + prefix + ".type' needs a JDBC type number, such as 12 for VARCHAR, but is '"
                    + typeText + "'.");
        }
        int jdbcType = Integer.parseInt(typeText);
        Type type = ColumnTypes.of(new Column(Dialect.STANDARD, index, prefix, jdbcType, "", 0, 0));
        String text = attributes.get(prefix + ".value");
        String format = Optional.ofNullable(attributes.get(prefix + ".format")).orElse("");
        Object value = text == null ? null : parse(text, type, format, prefix);
        if (value == null) {
            statement.setNull(index, jdbcType);
        } else if (value instanceof String plain && jdbcType == Types.OTHER) {
            ColumnWriter.bindText(statement, index, plain, dialect);
        } else {
            ColumnWriter.bindValue(statement, index, value, dialect);
        }
    }

    private static @Nullable Object parse(String text, Type type, String format, String prefix) {
        try {
            return switch (type.kind()) {
                case BYTES ->
                    switch (format) {
                        case "hex" -> HexFormat.of().parseHex(text);
                        case "base64" -> Base64.getDecoder().decode(text);
                        case "", "ascii" -> Conversions.STANDARD.convert(text, type, prefix + ".value");
                        default -> throw new IllegalArgumentException("Bytes are ascii, hex or base64");
                    };
                case DATE, TIME, TIMESTAMP, INSTANT -> {
                    Optional<DateTimeFormatter> form = formatter(format);
                    yield new Conversions(ZoneOffset.UTC, form, form, form).convert(text, type, prefix + ".value");
                }
                default -> Conversions.STANDARD.convert(text, type, prefix + ".value");
            };
        } catch (IllegalArgumentException e) {
            throw new DataException(
                    "'" + prefix + ".value' cannot be read in the format '" + format + "': " + e.getMessage() + ".", e);
        }
    }

    /** The standard conversion reads the other ISO forms that NiFi has names for. */
    private static Optional<DateTimeFormatter> formatter(String format) {
        if (NAMED_FORMATS.containsKey(format)) {
            return Optional.of(NAMED_FORMATS.get(format));
        }
        return format.isEmpty() || format.startsWith("ISO_")
                ? Optional.empty()
                : Optional.of(DateTimeFormatter.ofPattern(format, Locale.US));
    }
}
