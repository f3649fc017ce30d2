package dev.millrace.engine.run;

import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Repository;
import dev.millrace.engine.store.Siding;
import dev.millrace.engine.store.StateKey;
import dev.millrace.engine.store.Transfers;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Matches what a data folder holds to the flow that is about to run on it. It moves what {@code was} renames, and
 * refuses a flow that would orphan FlowFiles, a position or an intent. Nothing is changed unless all of it is accepted.
 */
final class Adoption {
    static final String ID = "id";
    /** What a refusal adds when the commands that it names cannot be used. */
    static final String WHILE_RUNNING = "\nWhile the flow runs, stop the processor instead, then clear its state and"
            + " empty its queues, on the canvas or through the API.";

    static final String AT_START = "\nIf this is another flow, give it a folder of its own with --data.";

    private static final String TYPE = "type";

    private final Repository repository;
    private final Plan plan;
    private final boolean clustered;
    private final Map<String, ProcessorPlan> current = new HashMap<>();
    private final Map<String, ProcessorPlan> heirs = new HashMap<>();
    private final Set<String> withInput = new HashSet<>();

    private Adoption(Repository repository, Plan plan, Environment environment) {
        this.clustered = environment.isClustered();
        this.repository = repository;
        this.plan = plan;
        plan.processors().forEach(processor -> current.put(processor.path(), processor));
        for (ProcessorPlan processor : plan.processors()) {
            processor
                    .formerPath()
                    .filter(path -> !current.containsKey(path))
                    .ifPresent(path -> heirs.put(path, processor));
        }
        for (ConnectionPlan connection : plan.connections()) {
            withInput.add(connection.to());
            withInput.add(QueueName.of(connection).owner());
        }
    }

    static void adopt(Repository repository, Plan plan, Environment environment, String advice) {
        Adoption adoption = new Adoption(repository, plan, environment);
        Set<String> owners = new TreeSet<>(repository.state().owners());
        repository.queues().forEach(queue -> owners.add(queue.name().owner()));
        List<String> refusals = new ArrayList<>();
        owners.forEach(owner -> adoption.objection(owner).ifPresent(refusals::add));
        if (!refusals.isEmpty()) {
            throw new RefusedException(
                    "This flow would orphan what its data folder holds.\n" + String.join("\n", refusals) + advice);
        }
        adoption.moveRenamedInputs();
        owners.stream().filter(owner -> !adoption.current.containsKey(owner)).forEach(adoption::handOver);
        adoption.register();
    }

    /** The queues that connections had before an end of theirs was renamed, each with the present one. */
    static Map<QueueName, QueueName> renamedInputs(Plan plan) {
        Map<String, String> former = new HashMap<>();
        plan.processors().forEach(each -> each.formerPath().ifPresent(path -> former.put(each.path(), path)));
        Map<QueueName, QueueName> renamed = new HashMap<>();
        for (ConnectionPlan connection : plan.connections()) {
            if (connection.share().isPresent()) {
                continue;
            }
            QueueName now = QueueName.of(connection);
            for (String from : List.of(connection.from(), former.getOrDefault(connection.from(), connection.from()))) {
                for (String to : List.of(connection.to(), former.getOrDefault(connection.to(), connection.to()))) {
                    renamed.put(QueueName.input(from, connection.relationship(), to), now);
                }
            }
            renamed.remove(now);
        }
        return renamed;
    }

    private void moveRenamedInputs() {
        Map<QueueName, QueueName> renamed = renamedInputs(plan);
        for (QueueName.Kind kind : List.of(QueueName.Kind.INPUT, QueueName.Kind.PENALTY)) {
            for (DurableQueue queue : repository.queues()) {
                QueueName target = renamed.get(queue.name().as(QueueName.Kind.INPUT));
                if (queue.name().kind() == kind && target != null) {
                    Transfers.move(repository, queue, target, item -> item);
                }
            }
        }
    }

    private Optional<String> objection(String owner) {
        long input = count(owner, QueueName.Kind.INPUT) + count(owner, QueueName.Kind.PENALTY);
        long held = count(owner, QueueName.Kind.BIN);
        long flowFiles = input + held + count(owner, QueueName.Kind.FAILURE);
        boolean hasState = hasState(owner);
        String forget = "'millrace forget " + owner + "'";
        ProcessorPlan heir = current.getOrDefault(owner, heirs.get(owner));
        if (heir == null) {
            String what = flowFiles > 0
                    ? flowFiles + (flowFiles == 1 ? " FlowFile" : " FlowFiles")
                    : "a position or an intent";
            return (flowFiles == 0 && !hasState) || withInput.contains(owner)
                    ? Optional.empty()
                    : Optional.of(
                            "'" + owner + "' is not in the flow, but has " + what + ". If it was renamed, add 'was: "
                                    + owner + "' to its successor. To drop what it has, run " + forget + ".");
        }
        String type = repository.state().of(owner, StateKey.Table.ENGINE).get(TYPE);
        if ((hasState || held > 0) && type != null && !type.equals(heir.type().getSimpleName())) {
            return Optional.of("'" + owner + "' has the state of a " + type + ", which a "
                    + heir.type().getSimpleName() + " cannot use. To drop it, run " + forget + ".");
        }
        if (input > 0 && !withInput.contains(heir.path())) {
            return Optional.of("'" + owner + "' has " + input + " queued, but no input any more. Connect it again, or"
                    + " drop them with 'millrace queue drop " + owner + " --input'.");
        }
        if (hasState && !heir.path().equals(owner) && hasState(heir.path())) {
            return Optional.of("'" + heir.path() + "' says that it was '" + owner
                    + "', but both have state. Remove 'was'," + " or drop one of them with 'millrace forget'.");
        }
        return Optional.empty();
    }

    /** The FlowFiles go first, in several commits. After a crash, the next start moves the rest. */
    private void handOver(String owner) {
        Optional<String> heir = Optional.ofNullable(heirs.get(owner)).map(ProcessorPlan::path);
        if (heir.isPresent()) {
            for (DurableQueue queue : queuesOf(owner)) {
                if (isLeftToSweeper(queue.name())) {
                    continue;
                }
                QueueName.Kind kind = queue.name().kind();
                QueueName target = new QueueName(
                        heir.get(),
                        kind == QueueName.Kind.PENALTY ? QueueName.Kind.INPUT : kind,
                        queue.name().detail());
                Transfers.move(repository, queue, target, item -> item);
            }
        }
        // The id names things outside, so an heir that has state of its own keeps the id that goes with it.
        boolean inherits = heir.isPresent() && !hasState(heir.get());
        Commit commit = repository.begin(0);
        for (StateKey.Table table : StateKey.Table.values()) {
            repository.state().of(owner, table).forEach((name, value) -> {
                commit.set(new StateKey(owner, table, name), Optional.empty());
                if (inherits) {
                    commit.set(new StateKey(heir.orElseThrow(), table, name), Optional.of(value));
                }
            });
        }
        repository.submit(commit);
    }

    /** Only under its old name and sequence numbers can the cluster tell how much of an outbox has been sent. */
    private boolean isLeftToSweeper(QueueName queue) {
        return clustered
                && Siding.of(queue).equals(Optional.of(Siding.OUTBOX))
                && renamedInputs(plan).containsKey(Siding.mainOf(queue));
    }

    /** Ids are durable before any processor can use one outside. */
    private void register() {
        Commit commit = repository.begin(0);
        Ids ids = new Ids();
        for (ProcessorPlan processor : plan.processors()) {
            Map<String, String> notes = repository.state().of(processor.path(), StateKey.Table.ENGINE);
            if (!notes.containsKey(ID)) {
                String id = HexFormat.of().toHexDigits(ids.next().getLeastSignificantBits());
                commit.set(new StateKey(processor.path(), StateKey.Table.ENGINE, ID), Optional.of(id));
            }
            Optional<String> source = Optional.of("").filter(mark -> !withInput.contains(processor.path()));
            if (source.isPresent() != notes.containsKey(StateKey.NO_INPUT)) {
                commit.set(new StateKey(processor.path(), StateKey.Table.ENGINE, StateKey.NO_INPUT), source);
            }
            if (notes.containsKey(SharedState.COPY)
                    && !(clustered && processor.inCluster().oneNode())) {
                commit.set(new StateKey(processor.path(), StateKey.Table.ENGINE, SharedState.COPY), Optional.empty());
            }
            String type = processor.type().getSimpleName();
            if (notes.containsKey(SharedState.COPY) && !type.equals(notes.get(TYPE))) {
                repository
                        .state()
                        .of(processor.path(), StateKey.Table.PROCESSOR)
                        .keySet()
                        .forEach(name -> commit.set(
                                new StateKey(processor.path(), StateKey.Table.PROCESSOR, name), Optional.empty()));
            }
            if (!type.equals(notes.get(TYPE))) {
                commit.set(new StateKey(processor.path(), StateKey.Table.ENGINE, TYPE), Optional.of(type));
            }
        }
        if (!commit.changesNothing()) {
            repository.submit(commit);
        }
        repository.awaitDurable();
    }

    /** A copy of the cluster's state does not count, as nothing is lost with it. */
    private boolean hasState(String owner) {
        return clustered
                ? SharedState.isUnshared(repository, owner)
                : !repository.state().of(owner, StateKey.Table.PROCESSOR).isEmpty();
    }

    private long count(String owner, QueueName.Kind kind) {
        return queuesOf(owner).stream()
                .filter(queue -> queue.name().kind() == kind)
                .mapToLong(DurableQueue::count)
                .sum();
    }

    private List<DurableQueue> queuesOf(String owner) {
        return repository.queues().stream()
                .filter(queue -> queue.name().owner().equals(owner))
                .toList();
    }
}
