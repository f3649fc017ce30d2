package peers;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.Validator;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.lookup.LookupFailureException;
import org.apache.nifi.lookup.RecordLookupService;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.ResultSetRecordSet;

/** Stands in for NiFi's service of this name, whose bundle the peer lacks, so that NiFi's LookupRecord can run. */
public class DatabaseRecordLookupService extends AbstractControllerService implements RecordLookupService {
    private static final PropertyDescriptor POOL =
            named("dbcp-service").identifiesControllerService(DBCPService.class).build();
    private static final PropertyDescriptor TABLE = named("table-name").build();
    private static final PropertyDescriptor KEY = named("key-column").build();
    private static final PropertyDescriptor VALUES = named("value-columns").build();

    private DBCPService pool;
    private String query;

    private static PropertyDescriptor.Builder named(String name) {
        return new PropertyDescriptor.Builder().name("dbrecord-lookup-" + name).addValidator(Validator.VALID);
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(POOL, TABLE, KEY, VALUES);
    }

    @org.apache.nifi.annotation.lifecycle.OnEnabled
    public void configure(org.apache.nifi.controller.ConfigurationContext context) {
        pool = context.getProperty(POOL).asControllerService(DBCPService.class);
        query = "SELECT " + context.getProperty(VALUES).getValue() + " FROM " + context.getProperty(TABLE).getValue()
                + " WHERE " + context.getProperty(KEY).getValue() + " = ?";
    }

    @Override
    public Set<String> getRequiredKeys() {
        return Set.of("key");
    }

    @Override
    public Optional<Record> lookup(Map<String, Object> coordinates) throws LookupFailureException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(query)) {
            statement.setObject(1, coordinates.get("key"));
            return Optional.ofNullable(new ResultSetRecordSet(statement.executeQuery(), null).next());
        } catch (Exception e) {
            throw new LookupFailureException(e);
        }
    }
}
