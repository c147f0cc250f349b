-- The game of a line that fits several, as a line opens with it.
ALTER TABLE servers ADD COLUMN game TEXT;
