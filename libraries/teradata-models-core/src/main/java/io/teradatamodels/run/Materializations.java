package io.teradatamodels.run;

import io.teradatamodels.load.LoadMaterialization;
import io.teradatamodels.load.SeedMaterialization;
import io.teradatamodels.materialize.BteqMaterialization;
import io.teradatamodels.materialize.ExternalMaterialization;
import io.teradatamodels.materialize.IncrementalMaterialization;
import io.teradatamodels.materialize.MacroMaterialization;
import io.teradatamodels.materialize.Materialization;
import io.teradatamodels.materialize.RoutineMaterialization;
import io.teradatamodels.materialize.ScriptMaterialization;
import io.teradatamodels.materialize.TableMaterialization;
import io.teradatamodels.materialize.ViewMaterialization;
import io.teradatamodels.spec.BuildSpec;

/** Says which materialization builds each kind of spec. */
final class Materializations {
    private Materializations() {}

    static Materialization of(BuildSpec spec) {
        if (spec instanceof BuildSpec.View) {
            return new ViewMaterialization();
        }
        if (spec instanceof BuildSpec.Table) {
            return new TableMaterialization();
        }
        if (spec instanceof BuildSpec.Incremental incremental) {
            return IncrementalMaterialization.of(incremental);
        }
        if (spec instanceof BuildSpec.Snapshot snapshot) {
            return IncrementalMaterialization.of(snapshot);
        }
        if (spec instanceof BuildSpec.Seed seed) {
            return new SeedMaterialization(seed.fastLoad());
        }
        if (spec instanceof BuildSpec.Load load) {
            return new LoadMaterialization(load.settings());
        }
        if (spec instanceof BuildSpec.External external) {
            return new ExternalMaterialization(external.files());
        }
        if (spec instanceof BuildSpec.Script) {
            return new ScriptMaterialization();
        }
        if (spec instanceof BuildSpec.Bteq bteq) {
            return new BteqMaterialization(bteq.role());
        }
        if (spec instanceof BuildSpec.Routine) {
            return new RoutineMaterialization();
        }
        if (spec instanceof BuildSpec.Custom custom) {
            return new MacroMaterialization(custom.macro());
        }
        throw new IllegalArgumentException("No materialization builds a " + spec.label() + ".");
    }
}
