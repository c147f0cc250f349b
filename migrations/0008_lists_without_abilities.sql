-- A list that is already stored has no abilities and no ranges. It answers as it did, and says so.
UPDATE armies SET army = json_set(army, '$.lacks_abilities', json('true')), revision = random() WHERE json_valid(army);
