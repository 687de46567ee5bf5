-- What reallocation and merging did to one story.
SELECT from_topic, to_topic, reason FROM _store.moves WHERE story = $story;
