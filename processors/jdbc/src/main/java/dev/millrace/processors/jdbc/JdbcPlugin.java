package dev.millrace.processors.jdbc;

import dev.millrace.api.Plugin;
import dev.millrace.processors.jdbc.partition.PublishPartition;
import dev.millrace.processors.jdbc.pool.ConnectionPool;
import dev.millrace.processors.jdbc.put.PutDatabaseRecord;
import dev.millrace.processors.jdbc.put.PutSQL;
import dev.millrace.processors.jdbc.query.DatabaseLookup;
import dev.millrace.processors.jdbc.query.ExecuteSQL;
import dev.millrace.processors.jdbc.query.ExecuteSQLRecord;
import dev.millrace.processors.jdbc.query.QueryDatabaseTable;
import dev.millrace.processors.jdbc.query.QueryDatabaseTableRecord;
import java.util.List;

/** The connection pool, and the processors that speak SQL. */
public final class JdbcPlugin implements Plugin {
    @Override
    public List<Class<?>> components() {
        return List.of(
                ConnectionPool.class,
                DatabaseLookup.class,
                ExecuteSQL.class,
                ExecuteSQLRecord.class,
                QueryDatabaseTable.class,
                QueryDatabaseTableRecord.class,
                PutSQL.class,
                PutDatabaseRecord.class,
                PublishPartition.class);
    }
}
