import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.common.util.HiveVersionInfo;

/** Runs the exports that .ci/hive left in the working folder in an embedded Hive, and checks its answers. */
final class HiveCheck {
    static final Path HERE = Path.of("").toAbsolutePath();
    static final String METASTORE = "jdbc:derby:memory:metastore;create=true";
    static final String AS_OF =
            "SELECT acid, balance FROM dw.account_hs WHERE begindt <= '2016-11-02' AND enddt > '2016-11-02'";
    static final String CURRENT = "SELECT acid, balance FROM dw.account_hs WHERE enddt = '2999-12-31'";
    static final String TYPES = "SELECT id, born, seen, price, `名称`, `select`, n FROM types_hs";

    final PrintStream out = System.out;
    HiveConf conf;

    void main() {
        // Hive's log goes to standard output.
        System.setOut(System.err);
        // Hive leaves threads behind that would keep the JVM alive.
        try {
            start();
            accounts();
            types();
            out.println("Hive " + HiveVersionInfo.getVersion() + " gave every answer.");
            System.exit(0);
        } catch (Throwable failure) {
            failure.printStackTrace(out);
            System.exit(1);
        }
    }

    void accounts() throws Exception {
        run("CREATE DATABASE dw");
        script("loaded/_account_hs.hql", "loaded");
        expect("SHOW TBLPROPERTIES dw.account_hs('transactional')", "transactional true");
        expect(AS_OF, "A 8234", "B 1287", "C 8888");
        expect(CURRENT, "A 8234", "B 1287");

        Files.createDirectories(HERE.resolve("empty"));
        try {
            script("retracted/_account_hs.hql", "empty");
            throw new AssertionError("The script took a folder without its file.");
        } catch (CommandProcessorException refusal) {
            if (!refusal.getMessage().contains("ASSERT_TRUE")) {
                throw refusal;
            }
            out.println("ok: a wrong folder is refused");
        }
        expect(CURRENT, "A 8234", "B 1287");

        script("retracted/_account_hs.hql", "retracted");
        expect(AS_OF, "A 8234", "B 1287", "C 8888");
        expect(CURRENT, "A 8234", "B 1287", "C 8888");
        expect("SHOW TABLES IN dw", "account_hs");
        if (!Files.exists(HERE.resolve("retracted/account_hs.orc"))) {
            throw new AssertionError("The script deleted the exported file.");
        }
    }

    void types() throws Exception {
        script("narrow/_types_hs.hql", "narrow");
        expect(
                TYPES,
                "k1 1500-03-01 1500-03-01 12:00:00 1234567.89 拉链 true 2147483647",
                "k2 2016-11-02 2016-03-13 02:30:00.123456 -0.01 表 false -1",
                "k3 NULL NULL NULL NULL NULL 0");
        script("wide/_types_hs.hql", "wide");
        expect(
                TYPES,
                "k1 1500-03-01 1500-03-01 12:00:00 1234567.8900 拉链 true 2147483647",
                "k2 2016-11-02 2016-03-13 02:30:00.123456 -0.0100 表 false -1",
                "k3 NULL NULL NULL NULL NULL 0",
                "k4 NULL NULL 12345678901234567890.1234 NULL NULL 9007199254740993");
    }

    /** A Derby metastore with transactions, and Tez within this JVM. */
    void start() throws Exception {
        Properties settings = new Properties();
        settings.load(new StringReader("""
            javax.jdo.option.ConnectionURL=%2$s
            datanucleus.schema.autoCreateAll=true
            hive.metastore.schema.verification=false
            hive.metastore.warehouse.dir=%1$s/warehouse
            hive.exec.scratchdir=%1$s/scratch
            hive.exec.local.scratchdir=%1$s/local
            hive.downloaded.resources.dir=%1$s/resources
            hive.user.install.directory=%1$s/user
            hadoop.tmp.dir=%1$s/hadoop
            hive.hmshandler.retry.attempts=1
            hive.query.reexecution.enabled=false
            hive.query.reexecution.stats.persist.scope=query
            hive.support.concurrency=true
            hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager
            hive.execution.engine=tez
            hive.tez.container.size=256
            tez.staging-dir=%1$s/staging
            tez.local.mode=true
            tez.local.mode.without.network=true
            tez.ignore.lib.uris=true
            tez.runtime.optimize.local.fetch=true
            tez.runtime.io.sort.mb=16
            tez.am.tez-ui.webservice.enable=false
            """.formatted(HERE, METASTORE)));
        // The metastore makes configurations of its own, which heed system properties.
        System.getProperties().putAll(settings);
        conf = new HiveConf();
        settings.stringPropertyNames().forEach(name -> conf.set(name, settings.getProperty(name)));
        createTransactionTables();
        SessionState.start(conf);
        // The metastore makes transactional tables only for a client that says it can handle them.
        HiveMetaStoreClient.setProcessorCapabilities(new String[] {
            "EXTREAD", "EXTWRITE", "HIVEBUCKET2", "HIVEFULLACIDREAD", "HIVEFULLACIDWRITE", "HIVEMANAGESTATS"
        });
    }

    /** The metastore creates its other tables itself. Hive's jars lack the script for these, so here is what it uses. */
    void createTransactionTables() throws SQLException {
        String tables = """
            txns (txn_id bigint GENERATED BY DEFAULT AS IDENTITY, txn_state char, txn_started bigint,
              txn_last_heartbeat bigint, txn_user TEXT, txn_host TEXT, txn_agent_info TEXT, txn_meta_info TEXT, txn_type int);
            txn_components (tc_txnid bigint, tc_database TEXT, tc_table TEXT, tc_partition TEXT, tc_operation_type char,
              tc_writeid bigint);
            completed_txn_components (ctc_txnid bigint, ctc_database TEXT, ctc_table TEXT, ctc_partition TEXT,
              ctc_timestamp timestamp DEFAULT CURRENT_TIMESTAMP, ctc_writeid bigint, ctc_update_delete char);
            txn_lock_tbl (txn_lock bigint);
            next_lock_id (nl_next bigint);
            hive_locks (hl_lock_ext_id bigint, hl_lock_int_id bigint, hl_txnid bigint, hl_db TEXT, hl_table TEXT,
              hl_partition TEXT, hl_lock_state char, hl_lock_type char, hl_last_heartbeat bigint, hl_acquired_at bigint,
              hl_user TEXT, hl_host TEXT, hl_agent_info TEXT, hl_blockedby_ext_id bigint, hl_blockedby_int_id bigint);
            compaction_queue (cq_id bigint, cq_database TEXT, cq_table TEXT, cq_partition TEXT, cq_state char,
              cq_type char, cq_tblproperties TEXT, cq_worker_id TEXT, cq_start bigint, cq_run_as TEXT,
              cq_highest_write_id bigint, cq_meta_info TEXT, cq_hadoop_job_id TEXT, cq_error_message TEXT,
              cq_enqueue_time bigint, cq_worker_version TEXT, cq_initiator_id TEXT, cq_initiator_version TEXT,
              cq_retry_retention bigint, cq_next_txn_id bigint, cq_txn_id bigint, cq_commit_time bigint,
              cq_pool_name TEXT, cq_number_of_buckets bigint, cq_order_by TEXT);
            aux_table (mt_key1 TEXT, mt_key2 bigint, mt_comment TEXT);
            write_set (ws_database TEXT, ws_table TEXT, ws_partition TEXT, ws_txnid bigint, ws_commit_id bigint,
              ws_operation_type char);
            next_write_id (nwi_database TEXT, nwi_table TEXT, nwi_next bigint);
            txn_to_write_id (t2w_txnid bigint, t2w_database TEXT, t2w_table TEXT, t2w_writeid bigint);
            min_history_level (mhl_txnid bigint, mhl_min_open_txnid bigint);
            min_history_write_id (mh_txnid bigint, mh_database TEXT, mh_table TEXT, mh_writeid bigint);
            materialization_rebuild_locks (mrl_txn_id bigint);
            repl_txn_map (rtm_repl_policy TEXT, rtm_src_txn_id bigint, rtm_target_txn_id bigint)""";
        try (Connection derby = DriverManager.getConnection(METASTORE);
                Statement statement = derby.createStatement()) {
            for (String table : tables.replace("TEXT", "varchar(767)").split(";")) {
                statement.execute("CREATE TABLE " + table);
            }
            statement.execute("INSERT INTO txns VALUES (0, 'c', 0, 0, '', '', '', '', 0)");
            statement.execute("INSERT INTO txn_lock_tbl VALUES (1)");
            statement.execute("INSERT INTO next_lock_id VALUES (1)");
        }
    }

    /** As {@code beeline --hivevar dir=FOLDER -f FILE} does: Hive fills in the variable, and an error ends the run. */
    void script(String file, String folder) throws Exception {
        SessionState.get().getHiveVariables().put("dir", HERE.resolve(folder).toString());
        for (String statement : Files.readString(HERE.resolve(file)).split(";\n")) {
            run(statement);
        }
    }

    void expect(String query, String... expected) throws Exception {
        List<String> rows = run(query);
        if (!rows.equals(List.of(expected))) {
            throw new AssertionError("%s%n  gave %s%n  not  %s".formatted(query, rows, List.of(expected)));
        }
        out.println("ok: " + query + " gave " + rows);
    }

    /** The rows in order, with spaces between their values. */
    List<String> run(String statement) throws Exception {
        try (IDriver driver = DriverFactory.newDriver(conf)) {
            driver.run(statement);
            List<String> rows = new ArrayList<>();
            driver.getResults(rows);
            return rows.stream()
                    .map(row -> row.replace('\t', ' ').strip())
                    .sorted()
                    .toList();
        }
    }
}
