package io.teradatamodels.docs;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.Fingerprints;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import java.util.HashMap;
import java.util.Map;

/** How a relation on the target differs from what its node would build now, as far as the ledger tells. */
public enum Drift {
    /** It was built from other SQL, config or vars. */
    OUTDATED,
    SAMPLE;

    /** By the id of each node that differs. A reader who may not read the ledger learns nothing. */
    public static Map<String, Drift> read(Compilation compilation, Ledger ledger, Session session) {
        try {
            ledger.read(session);
        } catch (RequestFailure failure) {
            failure.throwUnless(
                    ErrorCode.NO_RIGHT_ON_OBJECT, ErrorCode.NO_RIGHT_ON_DATABASE, ErrorCode.NO_SUCH_DATABASE);
        }
        Fingerprints fingerprints = new Fingerprints(compilation);
        Map<String, Drift> drift = new HashMap<>();
        compilation.nodes().values().stream()
                .filter(CompiledNode::isBuilt)
                .forEach(node -> ledger.of(node.relation(), node.project())
                        .filter(entry -> !entry.fingerprint().isEmpty()
                                && !entry.fingerprint().equals(NodeLedger.fingerprint(fingerprints, node)))
                        .ifPresent(entry -> drift.put(node.id(), NodeLedger.isOfSample(entry) ? SAMPLE : OUTDATED)));
        return drift;
    }
}
