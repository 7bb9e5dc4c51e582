"""What a run says at its start."""

from tickertone.study.plan import Plan


def list_notes(plan: Plan) -> list[str]:
    """What the study does in place of something that its data lacks."""
    study, data, notes = plan.study, plan.study.data, []
    if not plan.has_company:
        lost = [name for name, entry in plan.listed.items() if entry.kind.needs.company]
        notes.append(
            "The training file has no company column, so a score is for the headline as a whole."
            + f" That leaves out {' and '.join(lost)}." * bool(lost)
        )
    if not data.test:
        how = {"time": "the rows, the latest,", "company": "the companies"}.get(
            study.folds.scheme, "the headlines"
        )
        notes.append(
            f"There is no test file, so {data.hold_out:.0%} of {how} are held out for testing."
        )
    trains_vectors = any(each.method != "pretrained" for each in study.embeddings.values())
    if trains_vectors and not (data.corpus or data.generated_headlines):
        notes.append(
            "There is no corpus, so embeddings are trained on the text of the training headlines "
            "(only the earliest period's, if any folds go forward in time) and on generated "
            "headlines about fictional companies. Real text in data.corpus, or pretrained "
            "vectors, should do better."
        )
    if trains_vectors and data.corpus and study.folds.scheme == "time":
        notes.append(
            "data.corpus has no dates, so all of it is learnt from. It should end before the "
            "first period that is held out."
        )
    return notes


def format_start_message(plan: Plan, changes: list[str]) -> str:
    changed = [f"Changed for this run: {', '.join(changes)}"] if changes else []
    return "\n".join([f"Study: {plan.study.title}", *changed, *list_notes(plan)])
