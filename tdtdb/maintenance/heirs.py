"""What forgotten stories did for their topics passes to the stories that stay, so that no news goes with them."""

import pyarrow as pa

from tdtdb.storage.store import Store


def pass_on(store: Store, doomed: pa.Table) -> None:
    """To be run before their rows are deleted. No score changes."""
    store.run("maintenance/pass_on_stories", doomed=doomed)
    if len(heirs := store.run("maintenance/heirs", doomed=doomed)):
        store.run("maintenance/pass_on_sentences", heirs=heirs)
        if store.settings().useful == "learned":
            from tdtdb.summaries.memory import told_gists

            store.append("gists", told_gists(heirs))
