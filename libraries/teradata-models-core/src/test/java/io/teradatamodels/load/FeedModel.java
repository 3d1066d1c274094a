package io.teradatamodels.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a load's table should hold, by the manual's rules alone. Files are known by their numbers, and a line is its row. */
record FeedModel(Settings settings, List<Loaded> loaded) {
    /** Ends a line that cannot be read. */
    static final String FAULT = "x";

    record Settings(
            boolean streams,
            boolean upserts,
            boolean stamped,
            boolean fixedPath,
            boolean hasTrailer,
            boolean archives) {}

    record File(List<String> lines, boolean whole) {}

    /** Its present content comes first among its versions. */
    record Loaded(int number, int day, List<List<String>> versions) {
        List<String> goodLines() {
            return versions.get(0).stream()
                    .filter(line -> !line.endsWith(FAULT))
                    .toList();
        }

        boolean isMendedBy(List<String> lines) {
            return !goodLines().isEmpty()
                    && goodLines().size() < versions.get(0).size()
                    && lines.containsAll(goodLines());
        }

        boolean isLengthenedBy(List<String> lines) {
            List<String> own = versions.get(0);
            return lines.containsAll(own)
                    && !goodLines().isEmpty()
                    && (own.size() > 1 || lines.get(0).equals(own.get(0)));
        }

        boolean had(List<String> lines) {
            return versions.contains(lines);
        }
    }

    List<String> rows() {
        List<String> lines =
                loaded.stream().flatMap(file -> file.goodLines().stream()).toList();
        if (settings.upserts()) {
            Map<Character, String> byKey = new TreeMap<>();
            lines.forEach(line -> byKey.put(line.charAt(0), line));
            lines = List.copyOf(byKey.values());
        }
        return lines.stream().map(line -> line.replace(',', '|')).sorted().toList();
    }

    boolean has(int number) {
        return loaded.stream().anyMatch(file -> file.number() == number);
    }

    FeedModel without(int number) {
        return new FeedModel(
                settings,
                loaded.stream().filter(file -> file.number() != number).toList());
    }

    /** The state after a run over some files, in the order of their numbers; or none if the run must be refused. */
    Optional<FeedModel> after(Map<Integer, File> landed, int day) {
        List<Loaded> next = new ArrayList<>(loaded);
        List<List<String>> applied = new ArrayList<>();
        for (Map.Entry<Integer, File> arrival : landed.entrySet()) {
            int number = arrival.getKey();
            List<String> lines = arrival.getValue().lines();
            if (loaded.stream().anyMatch(file -> file.number() == number && file.had(lines))) {
                continue;
            }
            boolean repeated = applied.contains(lines) || loaded.stream().anyMatch(file -> file.had(lines));
            if ((settings.hasTrailer() && !arrival.getValue().whole()) || (repeated && !settings.upserts())) {
                return Optional.empty();
            }
            applied.add(lines);
            Optional<Loaded> earlier = loaded.stream()
                    .filter(file -> file.number() == number && (!settings.fixedPath() || file.day() == day))
                    .findFirst()
                    .or(() -> loaded.stream()
                            .reduce((first, last) -> last)
                            .filter(last -> settings.fixedPath() && !settings.stamped() && last.isMendedBy(lines)));
            if (earlier.isEmpty()
                    && !settings.upserts()
                    && next.stream()
                            .anyMatch(file -> file.number() != number
                                    && (file.isMendedBy(lines) || file.isLengthenedBy(lines)))) {
                return Optional.empty();
            }
            if (earlier.isEmpty() && !settings.upserts() && overlaps(lines, next)) {
                return Optional.empty();
            }
            if (earlier.isPresent()
                    && !settings.upserts()
                    && !settings.fixedPath()
                    && addsLinesOfAnother(earlier.get(), lines, landed)) {
                return Optional.empty();
            }
            List<List<String>> versions = new ArrayList<>(List.of(lines));
            if (earlier.isEmpty()) {
                next.add(new Loaded(number, day, versions));
                continue;
            }
            if (lines.containsAll(earlier.get().goodLines())) {
                versions.addAll(earlier.get().versions());
            } else if (!settings.stamped() && !settings.upserts()) {
                return Optional.empty();
            }
            next.set(
                    next.indexOf(earlier.get()),
                    new Loaded(number, earlier.get().day(), versions));
        }
        return Optional.of(new FeedModel(settings, next));
    }

    /** Labels are ids, which takes ten rows to show, or three known ones. */
    private static boolean overlaps(List<String> lines, List<Loaded> files) {
        List<String> stored =
                files.stream().flatMap(file -> file.goodLines().stream()).toList();
        long known = lines.stream().filter(stored::contains).count();
        long fresh = lines.stream().filter(line -> !line.endsWith(FAULT)).count() - known;
        return known >= 3 || (known > 0 && stored.size() + fresh >= 10);
    }

    private boolean addsLinesOfAnother(Loaded resent, List<String> lines, Map<Integer, File> landed) {
        List<String> ofOthers = Stream.concat(
                        loaded.stream()
                                .filter(file -> file.number() != resent.number())
                                .flatMap(file -> file.goodLines().stream()),
                        landed.entrySet().stream()
                                .filter(file -> file.getKey() != resent.number())
                                .flatMap(file -> file.getValue().lines().stream()))
                .toList();
        return lines.stream()
                .anyMatch(
                        line -> !line.endsWith(FAULT) && !resent.goodLines().contains(line) && ofOthers.contains(line));
    }
}
