-- Settings hold no story's text.
FROM settings;
