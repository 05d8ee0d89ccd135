ALTER TABLE hen RENAME weight TO grams;
ALTER TABLE hen ADD CHECK (grams > 0);
UPDATE tally SET eggs = 12 * eggs;
