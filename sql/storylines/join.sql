-- The topics of each `old` storyline go to the `new` one, and so does its id.
UPDATE _store.storylines SET storyline = new FROM joins WHERE storyline = old;
INSERT INTO _store.storylines FROM joins;
