package io.teradatamodels.editor.rename;

import io.teradatamodels.editor.index.NodeProperties;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.editor.text.TemplateTags;
import io.teradatamodels.project.ConfigKeys;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Finds a column's name in the strings of a template's tags: in its config, and in what it hands to macros. */
record TagStrings(ProjectIndex index, String file, Name column) {
    private static final Pattern KEY = Pattern.compile("\\b(\\w++)(?:['\"]\\s*+:|\\s*+=(?!=))");
    private static final Pattern BEFORE_OTHER_NAME = Pattern.compile("\\b(?:var|env|env_var|get|log)\\s*\\(\\s*['\"]$");

    /**
     * @param ownColumn whether the node's own column is renamed, which its config then names
     * @param computed for each use in its SQL that no file spells out, whether that is of the renamed column
     */
    List<Place> naming(boolean ownColumn, List<Boolean> computed) {
        Document document = index.document(file);
        TemplateTags tags = index.tags(file);
        List<Place> places = new ArrayList<>();
        for (Place word : document.occurrences(column.text())) {
            if (tags.layer(word.start()) != TemplateTags.Layer.TAG_STRING
                    || index.refs(file).stream().anyMatch(call -> call.place().holds(word))) {
                continue;
            }
            TemplateTags.Tag tag = tags.at(word.start()).orElseThrow();
            String before = document.text().substring(tag.place().start(), word.start());
            if (tag.name().equals("config")) {
                boolean isKey = KEY.matcher(document.text())
                                .region(word.start(), tag.place().end())
                                .lookingAt()
                        && isConfigKey(column.key());
                if (ownColumn && !isKey && NodeProperties.COLUMN_KEYS.contains(lastKey(before))) {
                    places.add(word);
                }
            } else if (!BEFORE_OTHER_NAME.matcher(before).find()
                    && (computed.contains(true) || (computed.isEmpty() && tag.writes()))) {
                // With no use at all, it may be a column that a macro leaves out. The trial compilation tells.
                places.add(word);
            }
        }
        return places;
    }

    private static String lastKey(String config) {
        return KEY.matcher(config)
                .results()
                .filter(key -> !key.group().endsWith("=")
                        || StringUtils.countMatches(
                                                config.substring(0, key.start()).replace('"', '\''), '\'')
                                        % 2
                                == 0)
                .map(key -> ConfigKeys.canonical(key.group(1)))
                .filter(TagStrings::isConfigKey)
                .reduce("", (earlier, later) -> later);
    }

    private static boolean isConfigKey(String key) {
        return ConfigKeys.effective().contains(ConfigKeys.canonical(key));
    }
}
