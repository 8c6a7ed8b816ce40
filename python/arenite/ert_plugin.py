"""The forward-model step ARENITE, which ERT finds through this package's entry point."""

import shlex

import ert

from arenite._library import program_path


class AreniteStep(ert.ForwardModelStepPlugin):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(
            name="ARENITE",
            command=[program_path(), "<ECLBASE>", "--threads=<NUM_CPU>", "--no-report", "<OPTS>"],
            default_mapping={"<NUM_CPU>": "1", "<OPTS>": ""},
        )

    def validate_pre_experiment(self, fm_step_json: ert.ForwardModelStepJSON) -> None:
        if unknown := set(self.private_args) - {"<ECLBASE>", "<NUM_CPU>", "<OPTS>"}:
            raise ert.ForwardModelStepValidationError(
                f"ARENITE takes <ECLBASE>, <NUM_CPU> and <OPTS>, but not {', '.join(unknown)}"
            )

    def validate_pre_realization_run(
        self, fm_step_json: ert.ForwardModelStepJSON
    ) -> ert.ForwardModelStepJSON:
        """ERT hands <OPTS> over as one word, which may be empty."""
        *words, options = fm_step_json["argList"]
        fm_step_json["argList"] = [*words, *shlex.split(options)]
        return fm_step_json

    @staticmethod
    def documentation() -> ert.ForwardModelStepDocumentation:
        return ert.ForwardModelStepDocumentation(
            category="simulators.reservoir",
            description="Simulates the deck <ECLBASE> with Arenite, on NUM_CPU threads.",
            examples='FORWARD_MODEL ARENITE(<OPTS>="--max-step 30")',
        )


@ert.plugin(name="arenite")  # type: ignore[untyped-decorator]
def installable_forward_model_steps() -> list[type[AreniteStep]]:
    return [AreniteStep]
