PRAGMA journal_mode = WAL;
BEGIN;
CREATE TABLE _sqlx_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL,
    checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL
);
INSERT INTO _sqlx_migrations VALUES (1, 'presets', '2026-12-26 07:59:52', 1, X'F5118F6DCD2696EF4B9A5E01503808D2AE87868CB15894F4B643307C079740D94344F5CCCCCC1AB3E79F48BEB8D576B2', 3685749);
INSERT INTO _sqlx_migrations VALUES (2, 'live rolls', '2026-12-26 07:59:52', 1, X'AB4B8F68BF9F1BD41CA7E037BA2BA7DC8F799670BAB287C20F821B55C84745158183749F860D8C22C14D9407F9632918', 4001029);
INSERT INTO _sqlx_migrations VALUES (3, 'memberships', '2026-12-26 07:59:52', 1, X'17043D00AFDFAF7D28BB65A989F3702BEAA07EAA96BA0BC6878B887E5FC92806FB6CBBA830B5B0ED4273B45319235B63', 4004065);
CREATE TABLE presets (
    owner_kind TEXT    NOT NULL CHECK (owner_kind IN ('server', 'user')),
    owner_id   INTEGER NOT NULL,
    name       TEXT    NOT NULL,
    line       TEXT    NOT NULL,
    -- NULL once its author has asked to be forgotten.
    author_id  INTEGER,
    PRIMARY KEY (owner_kind, owner_id, name)
) STRICT;
INSERT INTO presets VALUES ('server', 100, 'pair', '2d6', 11);
INSERT INTO presets VALUES ('server', 100, 'stat_roll', '4d6kh3 # Ability', 11);
INSERT INTO presets VALUES ('server', 100, 'nested', '2*$pair+1', 11);
INSERT INTO presets VALUES ('server', 100, 'red', 'd{hit,hit,2 hit,crit,blank,blank}', 11);
INSERT INTO presets VALUES ('server', 100, 'table', '1..3d6', 11);
INSERT INTO presets VALUES ('server', 100, 'isd-front', 'armada 1.5 2 red, 2 blue, leading shots, 120 points', 11);
INSERT INTO presets VALUES ('server', 100, 'corvette', 'armada 1.5 vs cr90 a side', 11);
INSERT INTO presets VALUES ('server', 100, 'volley', 'armada 1.5 $isd-front, medium vs $corvette for 2+ hull', 11);
INSERT INTO presets VALUES ('server', 100, 'old-black', 'armada 1.0 3 black, ordnance experts', 11);
INSERT INTO presets VALUES ('server', 100, 'wedge', 'xwing 2e 3 dice, focus, wedge vs 2 dice', 11);
INSERT INTO presets VALUES ('server', 100, 'tie', 'xwing 1e 2 dice, howlrunner', 11);
INSERT INTO presets VALUES ('server', 100, 'bolters', '40k 10e A10 BS3+ S4 AP-1 D1 vs T4 Sv3+ W2, 5 models', 11);
INSERT INTO presets VALUES ('server', 100, 'jack', 'warmachine mk4 mat 6, pow 16, focus 2 vs def 12, arm 18', 11);
INSERT INTO presets VALUES ('server', 100, 'phalanx', 'dba 2.2 pikes, rear support vs blades for win', 11);
INSERT INTO presets VALUES ('server', 100, 'drake', 'heroscape 6 attack vs 3 defence, 5 life', 11);
INSERT INTO presets VALUES ('server', 100, '40', 'd40', 11);
INSERT INTO presets VALUES ('server', 100, 'café', 'd6+1 # Thé', 11);
INSERT INTO presets VALUES ('server', 100, 'οδος', 'd6+2', 11);
INSERT INTO presets VALUES ('server', 100, 'straße', 'd6+3', 11);
INSERT INTO presets VALUES ('server', 100, 'залп', 'd6+4', 11);
INSERT INTO presets VALUES ('server', 100, '骰子', 'd6+5', 11);
INSERT INTO presets VALUES ('server', 100, '한', 'd6+6', 11);
INSERT INTO presets VALUES ('server', 100, 'x²', 'd6+7', 11);
INSERT INTO presets VALUES ('server', 100, 'uses-greek', '$οδος+$залп', 11);
INSERT INTO presets VALUES ('user', 11, 'pair', '2d6', 11);
INSERT INTO presets VALUES ('user', 11, 'stat_roll', '4d6kh3 # Ability', 11);
INSERT INTO presets VALUES ('user', 11, 'nested', '2*$pair+1', 11);
INSERT INTO presets VALUES ('user', 11, 'red', 'd{hit,hit,2 hit,crit,blank,blank}', 11);
INSERT INTO presets VALUES ('user', 11, 'table', '1..3d6', 11);
INSERT INTO presets VALUES ('user', 11, 'isd-front', 'armada 1.5 2 red, 2 blue, leading shots, 120 points', 11);
INSERT INTO presets VALUES ('user', 11, 'corvette', 'armada 1.5 vs cr90 a side', 11);
INSERT INTO presets VALUES ('user', 11, 'volley', 'armada 1.5 $isd-front, medium vs $corvette for 2+ hull', 11);
INSERT INTO presets VALUES ('user', 11, 'old-black', 'armada 1.0 3 black, ordnance experts', 11);
INSERT INTO presets VALUES ('user', 11, 'wedge', 'xwing 2e 3 dice, focus, wedge vs 2 dice', 11);
INSERT INTO presets VALUES ('user', 11, 'tie', 'xwing 1e 2 dice, howlrunner', 11);
INSERT INTO presets VALUES ('user', 11, 'bolters', '40k 10e A10 BS3+ S4 AP-1 D1 vs T4 Sv3+ W2, 5 models', 11);
INSERT INTO presets VALUES ('user', 11, 'jack', 'warmachine mk4 mat 6, pow 16, focus 2 vs def 12, arm 18', 11);
INSERT INTO presets VALUES ('user', 11, 'phalanx', 'dba 2.2 pikes, rear support vs blades for win', 11);
INSERT INTO presets VALUES ('user', 11, 'drake', 'heroscape 6 attack vs 3 defence, 5 life', 11);
INSERT INTO presets VALUES ('user', 11, '40', 'd40', 11);
INSERT INTO presets VALUES ('user', 11, 'café', 'd6+1 # Thé', 11);
INSERT INTO presets VALUES ('user', 11, 'οδος', 'd6+2', 11);
INSERT INTO presets VALUES ('user', 11, 'straße', 'd6+3', 11);
INSERT INTO presets VALUES ('user', 11, 'залп', 'd6+4', 11);
INSERT INTO presets VALUES ('user', 11, '骰子', 'd6+5', 11);
INSERT INTO presets VALUES ('user', 11, '한', 'd6+6', 11);
INSERT INTO presets VALUES ('user', 11, 'x²', 'd6+7', 11);
INSERT INTO presets VALUES ('user', 11, 'uses-greek', '$οδος+$залп', 11);
INSERT INTO presets VALUES ('server', 200, 'pair', '2d6', 11);
INSERT INTO presets VALUES ('server', 200, 'stat_roll', '4d6kh3 # Ability', 11);
INSERT INTO presets VALUES ('server', 200, 'nested', '2*$pair+1', 11);
INSERT INTO presets VALUES ('server', 200, 'red', 'd{hit,hit,2 hit,crit,blank,blank}', 11);
INSERT INTO presets VALUES ('server', 200, 'table', '1..3d6', 11);
INSERT INTO presets VALUES ('server', 200, 'isd-front', 'armada 1.5 2 red, 2 blue, leading shots, 120 points', 11);
INSERT INTO presets VALUES ('server', 200, 'corvette', 'armada 1.5 vs cr90 a side', 11);
INSERT INTO presets VALUES ('server', 200, 'volley', 'armada 1.5 $isd-front, medium vs $corvette for 2+ hull', 11);
INSERT INTO presets VALUES ('server', 200, 'old-black', 'armada 1.0 3 black, ordnance experts', 11);
INSERT INTO presets VALUES ('server', 200, 'wedge', 'xwing 2e 3 dice, focus, wedge vs 2 dice', 11);
INSERT INTO presets VALUES ('server', 200, 'tie', 'xwing 1e 2 dice, howlrunner', 11);
INSERT INTO presets VALUES ('server', 200, 'bolters', '40k 10e A10 BS3+ S4 AP-1 D1 vs T4 Sv3+ W2, 5 models', 11);
INSERT INTO presets VALUES ('server', 200, 'jack', 'warmachine mk4 mat 6, pow 16, focus 2 vs def 12, arm 18', 11);
INSERT INTO presets VALUES ('server', 200, 'phalanx', 'dba 2.2 pikes, rear support vs blades for win', 11);
INSERT INTO presets VALUES ('server', 200, 'drake', 'heroscape 6 attack vs 3 defence, 5 life', 11);
INSERT INTO presets VALUES ('server', 200, '40', 'd40', 11);
INSERT INTO presets VALUES ('server', 200, 'café', 'd6+1 # Thé', 11);
INSERT INTO presets VALUES ('server', 200, 'οδος', 'd6+2', 11);
INSERT INTO presets VALUES ('server', 200, 'straße', 'd6+3', 11);
INSERT INTO presets VALUES ('server', 200, 'залп', 'd6+4', 11);
INSERT INTO presets VALUES ('server', 200, '骰子', 'd6+5', 11);
INSERT INTO presets VALUES ('server', 200, '한', 'd6+6', 11);
INSERT INTO presets VALUES ('server', 200, 'x²', 'd6+7', 11);
INSERT INTO presets VALUES ('server', 200, 'uses-greek', '$οδος+$залп', 11);
INSERT INTO presets VALUES ('user', 11, '한', 'd8+1', 11);
INSERT INTO presets VALUES ('user', 11, 'οδοσ', 'd8+2', 11);
INSERT INTO presets VALUES ('user', 11, 'strasse', 'd8+3', 11);
INSERT INTO presets VALUES ('user', 11, 'x2', 'd8+4', 11);
INSERT INTO presets VALUES ('user', 11, 'uses-twins', '$한*$한', 11);
INSERT INTO presets VALUES ('server', 100, 'orphan', 'd12', NULL);
CREATE INDEX presets_by_author ON presets (author_id);
CREATE TABLE servers (
    id     INTEGER NOT NULL PRIMARY KEY,
    locked INTEGER NOT NULL DEFAULT 0 CHECK (locked IN (0, 1))
) STRICT;
INSERT INTO servers VALUES (200, 1);
CREATE TABLE live_rolls (
    id         INTEGER NOT NULL PRIMARY KEY,
    user_id    INTEGER NOT NULL,
    line       TEXT    NOT NULL,
    seed       BLOB    NOT NULL CHECK (length(seed) = 32),
    -- A JSON array with the words of each move made so far.
    moves      TEXT    NOT NULL,
    -- Seconds since 1970.
    touched_at INTEGER NOT NULL
) STRICT;
INSERT INTO live_rolls VALUES (-9079822804390136274, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'6375864DE774CF40A21BC0F3E5DCC1087BDEFDCB8946D62B3301CC011108E988', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-9013752204298181919, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'60514904B960F3FD22E472D759F68F258E1BA4DC6B599A7F2ECDD08D2B99B63D', '["keep the dice"]', 1798271994);
INSERT INTO live_rolls VALUES (-8972539162440971175, 1010, 'warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1', X'031B0223938BFAF6367D85AE1746B59CEAA545C79545D7F3DAFC8B517FE47F25', '["boost the damage roll"]', 1798271995);
INSERT INTO live_rolls VALUES (-8598500019087127475, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'83D6230C2BD7CC8CD3266E66DF1DD40453C618A232936015E11A842ABFDFEFBE', '["reroll 1 eye (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (-8555152525730305138, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'FFD2659774F3F8EA199BAA2379BA29EE0EF21355A2553E0944DF2200BEFC2D0C', '["reroll 1 red blank (reroll any)"]', 1798271993);
INSERT INTO live_rolls VALUES (-8501116237732831233, 1010, 'warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1', X'8B3B9BF1FC5A0B89907388CE943BF57D82D6D36540AE816D20C833E9AD32FE55', '["boost the damage roll"]', 1798271995);
INSERT INTO live_rolls VALUES (-8309763943010784012, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'589127F371E731101811BA50E2A05A60BC507C83524B29AA1F5C69DAD28E86D2', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-8049315332886560585, 2000, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'22655FC332EA1E93661B559D689C728AE693AA2D0EE8A700A557F7E61666B38D', '[]', 1798271995);
INSERT INTO live_rolls VALUES (-7990541792275009682, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'F7C2A7F89A17FF4BBE025BADB18060EF2B8BCBD5D2ACBEF0C093266E2AD17B20', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-7949448930935352069, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'E49402D6537FC899F4426A538FD19F76AD0F8967DE21D01B319EAAD97423F711', '["roll the attack unboosted"]', 1798271995);
INSERT INTO live_rolls VALUES (-7859233147887863947, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'1CE2111E08081B3D57CB79EE6F568E8806AB390B75FBCA19385F0B8803032767', '["reroll 1 eye and 2 blanks (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (-7788668968912977349, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'411E9F3AE7EF8B91DD664FE0C41435F72EBA3E7E5EC9598929ACF513BC91E5AA', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (-7695972654208984648, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'9E697FC010CEE563524FBB2A113C52DE639877B26C6F2496A151B7527B5715B4', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-7676955866627326881, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'70BE8E1C98A355F3CF96C6DA4D95C5EEDF045521F932E1E6E9F28DBAA87750B5', '[]', 1798271993);
INSERT INTO live_rolls VALUES (-7630263860309130414, 1008, 'warmachine mk4 mat 6, pow 12, focus 3 vs def 12, arm 16', X'012F444E8080B4FCFC4D3601842553C162E1CB81C0E97CF1145A299417BD2616', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (-7582529504393708141, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'30C5C0B63B696AB96EB9B0C98CA77C59105CC538B2770F614FE155F56E6A1D56', '[]', 1798271995);
INSERT INTO live_rolls VALUES (-7525704763781312131, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'1099C8FFF9167B48EA1F4EBE7323F6979B7DD76C3D819439BC2A575A47C48572', '[]', 1798271995);
INSERT INTO live_rolls VALUES (-7518590232915895249, 1008, 'warmachine mk4 mat 6, pow 12, focus 3 vs def 12, arm 16', X'FD17BF9DC89A3F67B491B73542C169140B9A924424D2E3A1AC3CB360639D7D38', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-7236391482998899226, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'32B1B5846CC62D383EB38DC567961E046C9E4F7B262743478D0AA4FB9C394580', '[]', 1798271993);
INSERT INTO live_rolls VALUES (-7235674999417688616, 1010, 'warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1', X'2264EE1001B5CF13708B73E639C8D84E3FD61513B4CA9BCC3740C5FEAB0339AF', '[]', 1798271995);
INSERT INTO live_rolls VALUES (-7128172441240164065, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'40C2F2828CFB52244E02A2CE5024EDE04B2C95B3EADB84A99A3D63F93DAE04FA', '[]', 1798271993);
INSERT INTO live_rolls VALUES (-7125912303770276412, 1009, 'warmachine mk4 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill', X'FC46EB68EFC83C53EFCE4BF7804DAB41DB3A8193DE14CBA234FF88A24C0F4BB9', '[]', 1798271995);
INSERT INTO live_rolls VALUES (-6953582667414734575, 1003, 'armada 1.5 2 red, 1 black, obstructed, dtt vs scatter # Flotilla', X'F5D3DD4CD1B104A00DC83EE23E1085863C6C751A26AC33B1074A4248E02E892D', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-6821485647549211976, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'6BC9D812DA00C6107C624D2147A6A732F1148DFB7D10CC2E7AEFA7854408D6AD', '["turn 1 eye to hit (calculate)"]', 1798271994);
INSERT INTO live_rolls VALUES (-6821246927058396532, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'662CE5B898BDBC11CC3FF415136D6070E553150443D36F80A35C3741D4E4CE3A', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-6769032194879112317, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'122D5017D65A96ABA5178739064B8C85EAF9333F593D6627170735153FA84231', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-6722104108560501633, 1003, 'armada 1.5 2 red, 1 black, obstructed, dtt vs scatter # Flotilla', X'802341855E4C9F697D855BC8F153EFFA4A5D1CE25672098BC1A171CC3C1F133C', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-6706285827980646441, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'DF5802ADA8F21ADF3BC6AEFB7C05D5A5340678078869D68DDA83D6B50C4E565B', '["reroll 1 red blank (reroll any)"]', 1798271993);
INSERT INTO live_rolls VALUES (-6490768806989254151, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'EE49366A04F0FEF63A3EA90600110B4D9D9BC87EE660CE084F04C43F76D9815A', '["reroll 1 eye (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (-6257963134593858367, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'E4C566C2C7B07F8014B63550D1FE2404A5DB1084B4BF5864F230F56C9E197507', '["reroll 1 red blank (reroll any)"]', 1798271993);
INSERT INTO live_rolls VALUES (-6247705734864637901, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'9A903F607B1033534EEE9BCA9435D648C10C4B059B7F97EE533D10DFE63C3BDA', '["turn 1 red blank to red double (Turbolaser Reroute Circuits)"]', 1798271993);
INSERT INTO live_rolls VALUES (-6193299969977047582, 1010, 'warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1', X'A25473172F777EFF57BAED7E26A89336BD80236E68860AF4DB2A0C28B9564105', '[]', 1798271995);
INSERT INTO live_rolls VALUES (-5938626797069870306, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'CE562B39A8B64F8AE91491F8D61DAAB7DA21ABBCEC97C6E3E5BF1C9ECFFA8ABA', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-5808172456214874102, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'B5648E4F4C5A70D91F70901982CF631AC55C1B880884873ABA9CBA1C1618366A', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-5764062461236515948, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'D5F2AD8234C90CAEC4F251FF2F0CB743B3E1AE958FCBDAFDD8D98B3301CF1933', '["reroll 1 eye and 2 blanks (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (-5682883350964833985, 1003, 'armada 1.5 2 red, 1 black, obstructed, dtt vs scatter # Flotilla', X'13B6085837EB4647F0A2E24ECCA2B55A15246D41B3C97D0BE8D4CA58D4DB2F85', '["cancel 1 red die (obstruction)"]', 1798271994);
INSERT INTO live_rolls VALUES (-5618470254719737568, 1009, 'warmachine mk4 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill', X'B0A08E571C985E349D5AB28793432DB78F52E5537EBB6EB28EBEDDCEE7619913', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (-5496476472590250119, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'1C7EEF2D66C21B209725EA65B312125A632B4A4D04B60D990A2DD9B19B1F88E2', '["roll the attack unboosted"]', 1798271995);
INSERT INTO live_rolls VALUES (-5428977143153152335, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'2521F3EB965836066D9D27B20E2BA81CA2C68157804CCCAF2B9178BEEAE09569', '[]', 1798271993);
INSERT INTO live_rolls VALUES (-5303508381024757436, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'00CF16838B4DE15156BEE5C52B7C947DAD314A48EE26AC57ED369A83AC5149E5', '["spend 1 blue crit, reroll 1 red crit, 1 red hit, 2 red blanks, 1 blue hit and 2 black blanks (Leading Shots)"]', 1798271994);
INSERT INTO live_rolls VALUES (-5297170235226701706, 1008, 'warmachine mk4 mat 6, pow 12, focus 3 vs def 12, arm 16', X'3ED5DCE3A962698229CCE2B14D82E621042C6B4BD7851379E86D6B45F4D3B838', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-5262469465949115266, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'510BE067DA938F287E3A76E0CD539C4F7DF8CF110C96F76AFF4625F872589A13', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-5125976210184562220, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'576874CDDB9CFF5F50D5E0F6509FFF047A3752A4DD643B324DDBDBBBD9B58787', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-5114056004170906945, 1008, 'warmachine mk4 mat 6, pow 12, focus 3 vs def 12, arm 16', X'CBCBA978A07CEF5395D23EACD149FEE3A062D572D6098903BA93201635205199', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-5071428201916272660, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'504C619478C0CB39E1562CB6DD24B4568EAB9732D1CDE5A9C62ACFD228E31041', '[]', 1798271993);
INSERT INTO live_rolls VALUES (-5015915971908934973, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'B577DDF07EA5DDC9F9ACD06264B5CD285583F245FF99EE3E48570A03DFF03D8A', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-4877774049985088189, 1010, 'warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1', X'182A05EE599BE66C895F8B2F948A5B2595A3AA4A02A9841A0DE16594ECE0A92F', '["boost the damage roll"]', 1798271995);
INSERT INTO live_rolls VALUES (-4876932790616073955, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'32B43633AA56B7EB5722F12384135D434A093352BD2FCF2032BF8497FE839BD8', '[]', 1798271993);
INSERT INTO live_rolls VALUES (-4875310018671165698, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'3418FCCDCC1B0DBA685D3CF0E7080935379403109721843D32EA4115870D69FD', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-4587372028193471400, 1003, 'armada 1.5 2 red, 1 black, obstructed, dtt vs scatter # Flotilla', X'D57FA6058F3837171FAA15100845641E2AF5CB3E9C1FC9AC9A8F1312E50E3C7E', '["cancel 1 red die (obstruction)"]', 1798271994);
INSERT INTO live_rolls VALUES (-4444488090399961551, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'0E21CCC1C695E96C489E6694446942CE0DD55442A0CB5B2F74622BEFBB72CB24', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (-4409478638818496960, 1010, 'warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1', X'E51F577253F9C8DD0B70F8467B94BCE625467C34A16640532F52EC49736A0DDD', '[]', 1798271995);
INSERT INTO live_rolls VALUES (-4389145019999549935, 1003, 'armada 1.5 2 red, 1 black, obstructed, dtt vs scatter # Flotilla', X'610BA47EEB15EFED5C7FA51581A749BC754A78C42F254F49E3CC037A241B849B', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-4142513131332274803, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'77492CCCC8F632CEE71FE173F9AD727A5062E8EED8AD7DA22306B3FE33B94B74', '["spend 1 blue crit, reroll 1 red crit, 1 red hit, 2 red blanks, 1 blue hit and 2 black blanks (Leading Shots)"]', 1798271994);
INSERT INTO live_rolls VALUES (-4058310689278468744, 1009, 'warmachine mk4 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill', X'AE5EB2A0CD98C659D0553726ABB7D0E39377C169AC047FF52B113A403E4EDD9B', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (-3870635312947395957, 1008, 'warmachine mk4 mat 6, pow 12, focus 3 vs def 12, arm 16', X'FF61B28DC8D9C2061497D1A4CA95A74D6BF038A87E89AED86F5534931DAB7E9B', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (-3659349576925869941, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'2830D441A2F60B58A4FD870AA2F6C7335A48007D384657E6FB94C8803A2F3315', '["reroll 1 blank (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (-3565071298614700709, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'0E90AA8FF224C83E8A9546EFA592636E4CF8E44FF5FCCA4B8EE51BF9963EA462', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-3512355345868909120, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'6297829C7A2FEB6A5B0FF90364C63151A82E04267450CD7908DF0FF17462D7AE', '[]', 1798271993);
INSERT INTO live_rolls VALUES (-3500092914224827718, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'E04C3EE656513130470B488C781E07F6181BACB10FF60A3BFC5A8E63857FE816', '["reroll 1 blank (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (-3347458771408653532, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'C136D6DF5FFF2C2FB550DD1629995809E48FCEE12EAD26F54F519BC8B2A5E952', '["reroll 1 red blank (reroll any)"]', 1798271993);
INSERT INTO live_rolls VALUES (-3295265301806520553, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'60A8D342AAF80459F3146AD911FBF07734957B219D778E2799EA3CE532E48A0A', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-3082440256471671285, 1009, 'warmachine mk4 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill', X'01482DCE035511ABAA7C00A3E904B3C83A28CAC6823B9E456F5A4BE2F4DA0B4D', '[]', 1798271995);
INSERT INTO live_rolls VALUES (-2985974589855262380, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'1627F016EF916E2CD90DD2BE6A3794A3BD2666FA0A152D09915FD982429B8944', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-2940520647937451466, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'1FC38830741FDC6C197CEBB4FCF6F9B272DA525E0DE86EF0C4C0F2CFBBF27EF3', '[]', 1798271993);
INSERT INTO live_rolls VALUES (-2924504921710152875, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'CE5473BE83043F31B930543F88A1E5A92C06FC670EEBC6C29A973EB790EC907D', '["turn 1 red blank to red double (Turbolaser Reroute Circuits)"]', 1798271993);
INSERT INTO live_rolls VALUES (-2541532248305130988, 1009, 'warmachine mk4 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill', X'21E59819F68A5428A492412386BAB54CC6D2FE598E07B0E1487A5FD65A3D8852', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (-2501934836758662820, 1010, 'warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1', X'80E936961D92180176B58CDE6D6218C56FD811B1FA652AEAE17556EF4EB9A3ED', '[]', 1798271995);
INSERT INTO live_rolls VALUES (-2321050808870781829, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'80C6B17A694842C665D63F9DFEEF6A00D8CA81DB4146969AF3B53FBD212E673F', '["reroll 1 eye and 2 blanks (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (-2231032619885999493, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'92C85E7C081AEF05F5E4329A56FDA812E93FD1EA9B71E0305F2D2827A5D17DE1', '["spend 1 blue crit, reroll 1 red crit, 1 red hit, 2 red blanks, 1 blue hit and 2 black blanks (Leading Shots)"]', 1798271994);
INSERT INTO live_rolls VALUES (-2116764654753120610, 1008, 'warmachine mk4 mat 6, pow 12, focus 3 vs def 12, arm 16', X'943172408EC6E0EA05A3ABBB67AA100F28C22B8660089200319CD361FE76BF1F', '[]', 1798271995);
INSERT INTO live_rolls VALUES (-2014538822230617117, 1003, 'armada 1.5 2 red, 1 black, obstructed, dtt vs scatter # Flotilla', X'B98731E6DF326124F2D58543B66241EC2F4ACA0892A722CECEEECB98FDFCCD9A', '["cancel 1 red die (obstruction)"]', 1798271994);
INSERT INTO live_rolls VALUES (-2006382316411477244, 2000, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'736E972AD345B4C712FED4B813A00FD4166A43B26DFB7FB1A900FC67CF54F8CE', '[]', 1798271995);
INSERT INTO live_rolls VALUES (-1913043153242319614, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'4F24F5ED2625E694362855BDEE25C881BF870BBA830AF3690AABCB3E3D369F44', '["keep the dice"]', 1798271994);
INSERT INTO live_rolls VALUES (-1728783303112989849, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'FB7E3BB8DDC5EB79176E85F37B9E51F15D91962D44CF9F57B35A63C39480FCC2', '["reroll 1 eye and 2 blanks (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (-1536231321636896875, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'2E66F211A27E696584597D1EE9E383EADA56EE2FB7E857AE2A2B554510A48145', '["turn 1 red blank to red double (Turbolaser Reroute Circuits)"]', 1798271993);
INSERT INTO live_rolls VALUES (-1533389847373261146, 1008, 'warmachine mk4 mat 6, pow 12, focus 3 vs def 12, arm 16', X'64C4DD209B0060EF238EDC07DBB8CE5EDAB766367CB4029EF3FD4105D5C082DA', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-1170098630747123530, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'BE65A3EDBCD853603ECE9DE8AED1A977730FFAAE212C1BE955A6BB2E7D0D5793', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-1116058116016264108, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'09EBF6C1F77D152F25D222F4E7607645C1AD9CABD628AFAD0966F0E6443004C0', '["reroll 1 eye (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (-922145701772915579, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'C3ED250C3BF6D9502DCF65351D558632F0B4546F012BA4A36FA6C958FA542823', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-643446069538322711, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'25CD5D905C6DADACF25C6C56B1360CE3388EAA4F30FFE46351C27588DF5BE371', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-531091421916071213, 2000, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'B4BD73E78072CEBF64791FCF72FE7B0CDC5AB953FD150E7A48D7F9E271BE3457', '[]', 1798271995);
INSERT INTO live_rolls VALUES (-172636065667254961, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'D4E37085C97A8EA554ECA8F7A19D358300B740E19FEE29226D0B43617F72E8AB', '[]', 1798271994);
INSERT INTO live_rolls VALUES (-26274688124743823, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'B15AA154B85F0D52829309F4BFC45BB5888AC816BE790012471A541F16D48816', '[]', 1798271994);
INSERT INTO live_rolls VALUES (146019871392888820, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'232B2BE1B686922557A3184EF0B6CA3E924E80F2BE892618B2DD72F6A4DB6FA5', '["turn 1 eye to hit (calculate)"]', 1798271994);
INSERT INTO live_rolls VALUES (167749011629440855, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'6E2074EDE19C9F2B92E0B992707EBE2332FB4370965172D0B19799A54E333B32', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (250266423355881339, 1003, 'armada 1.5 2 red, 1 black, obstructed, dtt vs scatter # Flotilla', X'91E7B6DBD97572A3D78AA969F14AA4300A161A245DB4413C4658FAEF4FB6C0F5', '[]', 1798271994);
INSERT INTO live_rolls VALUES (370845159357914661, 1009, 'warmachine mk4 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill', X'D4BF68586BE0DA14091AE598808C00DA8B7451748EB9E7A3F841073D9858694B', '[]', 1798271995);
INSERT INTO live_rolls VALUES (459560037816158766, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'F0BB1EDD6F1762C1D87456BBE2A40C11DD4B240DD6FA4C6508FEF8B817DC2D3B', '["turn 1 eye to hit (calculate)"]', 1798271994);
INSERT INTO live_rolls VALUES (466833677223031675, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'6B3C420732D325D5C853C7763286781DE8F448C452AC2F45EE1E45363F6949BC', '[]', 1798271994);
INSERT INTO live_rolls VALUES (556821576973246729, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'BE45F53C917E635DE9A4673253808458297573E8B1D8390A12C8C3D178D319EB', '[]', 1798271994);
INSERT INTO live_rolls VALUES (566631352134932797, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'BCFD408D84E1C5E7045CD55D16AF240AADDF401EECB430FC49520C32A53E2CA1', '["reroll 1 eye and 2 blanks (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (585383746581820144, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'B1488D0B1C00A7A4345E6A52BE2193FFDE05B9A890CF7A60015B1221D570B3A3', '[]', 1798271993);
INSERT INTO live_rolls VALUES (679455444620283199, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'5649C459C6B68C9A39D3CBD4B9E8224D293F229354099F93AC9FC2AFD10C8306', '["spend 1 blue crit, reroll 1 red crit, 1 red hit, 2 red blanks, 1 blue hit and 2 black blanks (Leading Shots)"]', 1798271994);
INSERT INTO live_rolls VALUES (717215515838649429, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'5C4731DD7BB29CB5F658C20D21925D5FB9EBD284C6FAD7D2C605844903700F00', '["reroll 1 red blank (reroll any)"]', 1798271993);
INSERT INTO live_rolls VALUES (848633006178749961, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'0695895A0A7778EE50435B8EA19B9990B1DB2293D0263E3DB8495AF497A85F7C', '["turn 1 eye to hit (calculate)"]', 1798271994);
INSERT INTO live_rolls VALUES (942123961447051635, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'4937BCCAF1E4EA841FD484A924DCE4F06CCC79AC502710A79EFD8E308126CC64', '[]', 1798271995);
INSERT INTO live_rolls VALUES (1093195411140230573, 1003, 'armada 1.5 2 red, 1 black, obstructed, dtt vs scatter # Flotilla', X'D038A636D88641CFE6C35D60A2C00AB064CAC8249FDA0E42793E88389ACDC9DC', '["cancel 1 red die (obstruction)"]', 1798271994);
INSERT INTO live_rolls VALUES (1195798074315872787, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'C2B4D31041485ADA27F5EEF0FF0DC310EB8BBF3993A78ACCD02AB83C30A6D6AC', '["reroll 1 eye and 2 blanks (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (1218775135169831171, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'46318C9178C877A0BEEE9EAEC40B529B12A9784BD558DF3FDD0D4C7FA564189B', '["reroll 1 blank (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (1442637185058655104, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'C8FC3509793B52C9D9699C53031D96394053151E96490BE1C2FC99B16BF3B906', '["spend 1 blue crit, reroll 1 red crit, 1 red hit, 2 red blanks, 1 blue hit and 2 black blanks (Leading Shots)"]', 1798271994);
INSERT INTO live_rolls VALUES (1656341282958249629, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'D02DD42B46F8922ECCE58D8BCE8A6D478509B8FE1BF256C0838E13181DDF7F46', '[]', 1798271994);
INSERT INTO live_rolls VALUES (1674500813503978089, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'BBDFF3EA42E276F715BA762D0C1191DA40F24157A630552C2998689E5E4A20F3', '[]', 1798271994);
INSERT INTO live_rolls VALUES (1677755306423647720, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'F16B6AACAE5BC4A96CBF70A117D64176B7ADDEC3913DFD94C20730F9AFEB43A0', '[]', 1798271994);
INSERT INTO live_rolls VALUES (1688219403501801509, 1009, 'warmachine mk4 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill', X'D9C3EC0D2238ECCD47CC2E35ECBBA4D287691193C49AA14866FF4A4CF5624F60', '[]', 1798271995);
INSERT INTO live_rolls VALUES (1957927209679845784, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'5864A59ED8758937DF8802D55DA710BFB199673FD3C2C4EAB6D8507811160849', '[]', 1798271995);
INSERT INTO live_rolls VALUES (1960934054365355607, 1009, 'warmachine mk4 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill', X'90D9F2240D99CC869B600DA29E5402478A598D350757973D9AA174E5DDAE05D5', '[]', 1798271995);
INSERT INTO live_rolls VALUES (2008997442968072004, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'46956EC31F0A96B5D18A0AB5FE2922E16AFE226554C739AA591063F3735E744F', '[]', 1798271994);
INSERT INTO live_rolls VALUES (2063906385794261775, 2000, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'F2F25AEBA6E08E548C45DC6AB67971CFD6A3DF40BEA7A0101E5A60B966FD3A34', '[]', 1798271995);
INSERT INTO live_rolls VALUES (2128337634041068991, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'D4A8E17EF871089C9B38D2E2F536CA6FEB36C3C92921C8FE120EE0DEBAE2D903', '[]', 1798271993);
INSERT INTO live_rolls VALUES (2208321435660058473, 1010, 'warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1', X'EE0742684457FDB1AB0F1A680D6728EBA25CD9A416964CD9D2A4E5A8AA4AA481', '[]', 1798271995);
INSERT INTO live_rolls VALUES (2290006740265516454, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'B352857B4A1997B72A22006B799FB11718094B2C2CA39860B4CB9E3F12CC3582', '["turn 1 red blank to red double (Turbolaser Reroute Circuits)"]', 1798271993);
INSERT INTO live_rolls VALUES (2499326073645426238, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'53C3F14D210DDDBB79B9E8B7C488DA644C908701BF1C071C4D35324B9FA8C8E0', '["keep the dice"]', 1798271994);
INSERT INTO live_rolls VALUES (2529325994059978264, 1008, 'warmachine mk4 mat 6, pow 12, focus 3 vs def 12, arm 16', X'A42BDF572C234137906417ACF144249F6FF6673AF4C619A6462988183B17F646', '[]', 1798271995);
INSERT INTO live_rolls VALUES (2529844592906033726, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'F3A1195B7581568C99170333E111985350EB3657B51376DEDE83770AE1FF57AF', '[]', 1798271994);
INSERT INTO live_rolls VALUES (2931562221771355509, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'39B779113F32F3324179AA566896788D0A8B7F0B7F3C3C2167A003C9784740AA', '["roll the attack unboosted"]', 1798271995);
INSERT INTO live_rolls VALUES (2946851626958444623, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'1B9CED979FB438A022373F5544F6614EC25AF010DD7D2FF111CB75667E718887', '["keep the dice"]', 1798271994);
INSERT INTO live_rolls VALUES (2990455684999986043, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'CAB13982F43EF4564AC4C87E55FC7002862DAD01161D3162A2C87C993B8AC211', '["spend 1 blue crit, reroll 1 red crit, 1 red hit, 2 red blanks, 1 blue hit and 2 black blanks (Leading Shots)"]', 1798271994);
INSERT INTO live_rolls VALUES (3286217378443549726, 2000, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'31A6FC00C2F4492B4ADF1B5F5E62C12630A54C6331F9844E335D2168A6ABABC5', '[]', 1798271995);
INSERT INTO live_rolls VALUES (3372130276049316656, 2000, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'281080FE1AAFC2AA6DEBF56E56669B4A9AD43580ECD487350A3D7B3FFFBEFF35', '[]', 1798271995);
INSERT INTO live_rolls VALUES (3423153941398799626, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'22405FA0F74EB5D848FC13090FC18DC164BEB6C5BF7E27BE9BC4167A89A873C5', '["reroll 1 eye (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (3467718778605667973, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'712EA0A3C38F95C701522F2EFB5725A4675F19AFBD3CCAD294D2AFBFDAC3E948', '["reroll 1 blank (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (3508904759833073729, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'A77096E8FE2D6989CD41ECA99BB89F153F883645A909924201F507EA5850B736', '["roll the attack unboosted"]', 1798271995);
INSERT INTO live_rolls VALUES (3623057772438139731, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'030C2857939D92ED4465D0DAB48AC35EAF2FF6ABA2B9ECB7E7BB9283D8B4A491', '[]', 1798271993);
INSERT INTO live_rolls VALUES (3677067565867025694, 1008, 'warmachine mk4 mat 6, pow 12, focus 3 vs def 12, arm 16', X'4106867BEA92202A7473EF1497674237B52D14DDD37B6D6F09736FABB7CCBD3D', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (3919766853196820570, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'6B605C426B1C37257A919E5F43E5E8C7513B6FC4C00DC4640E74992916A62E8B', '["roll the attack unboosted"]', 1798271995);
INSERT INTO live_rolls VALUES (3945552461985774676, 1009, 'warmachine mk4 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill', X'2BE5935DC49BA23892FA3326F7771B3AABB00A0D27886ACB41D0977DAD01F6CD', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (4070769770610789433, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'0C4518C67D53E7B7D592B588A68135209A943E4B16CF515EC45382D1E280B1A4', '[]', 1798271994);
INSERT INTO live_rolls VALUES (4202175149199548807, 2000, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'DF0C5A35B54B713C31CFF6B258C49C372FC24737BC45B4229BF808780A391778', '[]', 1798271995);
INSERT INTO live_rolls VALUES (4241982335521129347, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'F5B701021C4A0A0BE4F49B66110CE19629BCAA546D94E6BE4E8BC81C2FCDB3C3', '["spend 1 blue crit, reroll 1 red crit, 1 red hit, 2 red blanks, 1 blue hit and 2 black blanks (Leading Shots)"]', 1798271994);
INSERT INTO live_rolls VALUES (4312476778642623896, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'534AA0AB3F7B3F6568D55E7F75C213935BF79D648CD1DE3F710727AE1D9B4C24', '["turn 1 eye to hit (calculate)"]', 1798271994);
INSERT INTO live_rolls VALUES (4365738408088190911, 1009, 'warmachine mk4 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill', X'EF06D630E30B9492EF70DB48438A0770000FA3FDC5729DFD304A9F0555370086', '[]', 1798271995);
INSERT INTO live_rolls VALUES (4433827556206510075, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'B63D38F5967CCA47299327403D889D33712CCC73B51CC119021481910A7BEF92', '[]', 1798271993);
INSERT INTO live_rolls VALUES (4551069723920163094, 1010, 'warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1', X'94249E8751086FC17CA05F81E7843E7C24239A214CF657BFA5AE2379A7665D1F', '["boost the damage roll"]', 1798271995);
INSERT INTO live_rolls VALUES (4864717035189532624, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'31C51F2BEB1559EBB34F8FE6A9FB7F4A884D57517B736F1324C9632E00B392B3', '["turn 1 red blank to red double (Turbolaser Reroute Circuits)"]', 1798271993);
INSERT INTO live_rolls VALUES (4948819910504303630, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'C30159B89F0A64F81D42A89DFFCCE85223FC7B230DE0945568A2C30448021745', '["keep the dice"]', 1798271994);
INSERT INTO live_rolls VALUES (5154078295084667088, 1007, 'xwing 2e 2 hit, 1 eye, calculate, marksmanship, crack shot, juke vs 3 dice, force', X'FCA3D5D7358A149C695C70DB5F4B2E5FA5412780D07F95EC605C52D03EF200C4', '["turn 1 eye to hit (calculate)"]', 1798271994);
INSERT INTO live_rolls VALUES (5196766625902393834, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'234D4ACC3F68E76EE7C3742A02F8F8F638D40CB5CB673BF6CE1C1A939C25C333', '[]', 1798271994);
INSERT INTO live_rolls VALUES (5266174306727302975, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'39D194E76A2807FC9B42108F414AC96DB7B6A94E9CE016553964A4A23FE9F5B2', '[]', 1798271995);
INSERT INTO live_rolls VALUES (5403930576223365730, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'290C73C9E214D584A22BFA09CDE993AD7B40F9943260FE29383824888E4D3434', '["keep the dice"]', 1798271994);
INSERT INTO live_rolls VALUES (5410693195901963854, 1010, 'warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1', X'C2E1BAB85192CD44DDE075423189BEA8D530E2605A1AB2D5B0DB7C3DFB331F6E', '["boost the damage roll"]', 1798271995);
INSERT INTO live_rolls VALUES (5488256737953796375, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'1B4A9653464602BB1929B37A6AAF57C391243E564C088A365C593E8F6B141F5D', '["reroll 1 eye (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (5491868635658040658, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'C23B4A36AA76BC712AE107A3C739462290EB39C05F09C3BC5DB09C912047728A', '["keep the dice"]', 1798271994);
INSERT INTO live_rolls VALUES (5689693019880124423, 1003, 'armada 1.5 2 red, 1 black, obstructed, dtt vs scatter # Flotilla', X'DF1C9805355A7B4A6682978173E9B156A5253A0153A00FD8CEB3AD4E55E60CAB', '[]', 1798271994);
INSERT INTO live_rolls VALUES (5729141845873109743, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'89ED53B946B999E5ACACC0F699F4B11FDE0FFAC9318B03B8D727CCAE47D1CC20', '["reroll 1 eye and 2 blanks (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (5751011804709409678, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'5ACCD1F680B8B00E8801E9B89F54395FB2783C3BA35C658033C939D40FD95C79', '["keep the dice"]', 1798271994);
INSERT INTO live_rolls VALUES (5904815913477119535, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'0A4B804DFEFF072B0C7BA9D81D804EF793CB5C7996EB4D735BF26BBFECD72D45', '["keep the dice"]', 1798271994);
INSERT INTO live_rolls VALUES (5928719863456199516, 1008, 'warmachine mk4 mat 6, pow 12, focus 3 vs def 12, arm 16', X'DD2D31990C8C1B0A689AD69FD768E4E1E51F1A121101369305925DAE9249FE9E', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (6001144206868508015, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'19ED7BF82B79904F5BAA2A73FAB51FF18B98FFC15DC5F8D465AE9992BF5E498A', '["turn 1 red blank to red double (Turbolaser Reroute Circuits)"]', 1798271993);
INSERT INTO live_rolls VALUES (6051765860238194469, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'14EA35B5F48BCD3F666CE5AD64C08B79B5D055585B5486AC00B419B4682FDA5B', '[]', 1798271993);
INSERT INTO live_rolls VALUES (6155442850810730902, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'5B471C29992C8E69ABED125E08400828A9EC359D8529551E9D2E7DF2A00E0A5E', '["reroll 1 eye and 2 blanks (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (6165923712052459040, 1009, 'warmachine mk4 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill', X'8E25ECD9B1B161320EE2FEBDA27E03D5E33C3499480A15EF7767D9D6E5EADFDC', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (6173075547136636586, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'24C3259755FF5437B8E50E91B5A927A41D2866527B193B3BCBA4887503BFD427', '["roll the attack unboosted"]', 1798271995);
INSERT INTO live_rolls VALUES (6199356867097995182, 1009, 'warmachine mk4 2x mat 7, pow 15, focus 2, 1 reroll vs def 13, arm 16, 9 boxes, tough, focus 1 for kill', X'01F30EC1B4633D89DA0ECAACDB769E947727C3F664B849150DB7E05F3C2458AE', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (6467162632307900909, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'6BF866D67FF244256BA1344A1545755AF1F00E7518949C610F1B23C4CF97557E', '[]', 1798271993);
INSERT INTO live_rolls VALUES (6594119003427992423, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'F475813E20142D2F1EE46A97EC24030893A2F10FF0EDA532CA84B926C00C2504', '["keep the dice"]', 1798271994);
INSERT INTO live_rolls VALUES (6702289618257385855, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'DFE67B8001B90C5E112104FB0B97B73263727F79865FB12523E9F880E6462AA1', '["reroll 1 blank (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (6747914053783271192, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'1D2B2158E91EE4044356C527BCD0DB0E6A3C4E11F20DD0202135FB4D27752D14', '["reroll 1 eye (lock)"]', 1798271994);
INSERT INTO live_rolls VALUES (6770416755677100891, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'C728CF96FCA9F19DEA7E16136B32CD3652F5A328AEF8E2D2262DB890166F59E5', '[]', 1798271994);
INSERT INTO live_rolls VALUES (6881080896488327128, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'27E6126FA360BAA4BD26A1D8597395565AC1D8084D61F75696AC1168B8F397E3', '[]', 1798271994);
INSERT INTO live_rolls VALUES (6925309705408648775, 1010, 'warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1', X'83388C89EEBA5B1FD3978B067A2C79B53E57E4D3E0E8621514DBB1F4C91F3E81', '["boost the damage roll"]', 1798271995);
INSERT INTO live_rolls VALUES (7150940078841118546, 1003, 'armada 1.5 2 red, 1 black, obstructed, dtt vs scatter # Flotilla', X'E91894C47614AE23D955416475AB88F8D019E2B8088CFD254FD418B62E6F1403', '["cancel 1 red die (obstruction)"]', 1798271994);
INSERT INTO live_rolls VALUES (7716097569163323884, 1010, 'warmachine mk3 mat 6, pow 14, has hit, focus 2 vs def 14, arm 15, 12 boxes, fury 1', X'ECA73EAB3A9FC24AA1E56635D975B8C6E22F6755DD9FA2013F25A01A35F4C04A', '[]', 1798271995);
INSERT INTO live_rolls VALUES (7765997141369167543, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'AA9CD11D04FB66B9CA888327AFEF4FA10440A1F9EF4D3DD01E87978ECCFA6632', '[]', 1798271994);
INSERT INTO live_rolls VALUES (7849770850855395348, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'B59AEB9D193F8336DB924CDEF2A635E9D1E4AD85CD6336AA2167E9083F35083E', '[]', 1798271993);
INSERT INTO live_rolls VALUES (7963011296641495926, 1000, 'armada 1.5 red blank, reroll 1, reroll any', X'5369C18EAE5537F89C061AD28A85C6B334C4B57EB4E75EC9AA228B62E85820FB', '["reroll 1 red blank (reroll any)"]', 1798271993);
INSERT INTO live_rolls VALUES (8085186732524410252, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'DF595005FCCE5C11478360E2EB9464C5CD52392AB309CE6DC9ABCB574F9DDE3D', '[]', 1798271994);
INSERT INTO live_rolls VALUES (8125154211987006776, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'98ED4F07A66525B0BAEB8E5435524DC4B4140C6346D90024F5F45A3256543E54', '[]', 1798271994);
INSERT INTO live_rolls VALUES (8141195902542391823, 1005, 'xwing 2e 1 hit, 1 eye, 1 blank, focus, lock vs 2 dice, focus, evade', X'77E8633FDD4D3EF09FA65972D81AC1CB3D74C4CEF4359C85365AFE50DE26B3C9', '["keep the dice"]', 1798271994);
INSERT INTO live_rolls VALUES (8144511059160897800, 2000, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'743156FFD3410AFF1809D5D6500D4B8AC74C662D8669EA676395608BE323A121', '[]', 1798271995);
INSERT INTO live_rolls VALUES (8296612393374910576, 1011, 'warmachine mk4 rat 6, pow 12, signs and portents, focus 2 vs def 14, arm 15 # Caster', X'8DD82B7B04640EC016EF39CF07AA2D3D8641CDAF26D835ACC128A1B2FAB51DFF', '[]', 1798271995);
INSERT INTO live_rolls VALUES (8673598181778342126, 1001, 'armada 1.5 2 red blank, black hit, blue crit, cf dial, ordnance experts, trc vs evade, brace, medium', X'20847195797166001457E293A2BB2681B24E1E34273588E5E92ACAEB2AC4E502', '["turn 1 red blank to red double (Turbolaser Reroute Circuits)"]', 1798271993);
INSERT INTO live_rolls VALUES (8746976892945233778, 1008, 'warmachine mk4 mat 6, pow 12, focus 3 vs def 12, arm 16', X'FDFA2DF11017096929C1BF414F28EEEA000BA4F04E89BA2FA1C71064E7141085', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (8896752286977260255, 1006, 'xwing 1e 2 blank, 1 eye, predator, lock, focus then 2 dice, lock vs 2 dice, focus, 3 hull for kill', X'505916D72CA929066D8236CB4EF7DEECA1514F852497A65EA473590031634713', '[]', 1798271994);
INSERT INTO live_rolls VALUES (8947624290986052246, 1004, 'armada 1.5 2 red blank, red crit, red hit, 2 black blank, blue hit, blue crit, leading shots, trc vs 2 brace', X'2D070B694E026F860F7EEC171E73B1958A5AE2E837E48EFECE3B498D08ADAACB', '["spend 1 blue crit, reroll 1 red crit, 1 red hit, 2 red blanks, 1 blue hit and 2 black blanks (Leading Shots)"]', 1798271994);
INSERT INTO live_rolls VALUES (8951740507637403715, 1008, 'warmachine mk4 mat 6, pow 12, focus 3 vs def 12, arm 16', X'D517DBC948ABDA4365E6BAA8F88432E7A7C13312EDFC7FE5F4601704339DD64A', '["boost the attack roll"]', 1798271995);
INSERT INTO live_rolls VALUES (8988186447172747317, 1002, 'armada 1.0 blue accuracy, red double, red blank, cf token then 2 black, reroll 1 vs brace, redirect, adjacent 1/1, hull 4 for kill', X'A5E004BEB73D83780C59B863EBF608C748EA126AD96A400BDC55F23DD633A521', '["keep the dice"]', 1798271994);
INSERT INTO live_rolls VALUES (8997500402903953914, 2000, 'armada 1.5 red blank, reroll 1, reroll any', X'A925E075CC12C8C31D0D687DCEEE0F5C824AAF31385918F58F9AE756A91DEF95', '["reroll 1 red blank (reroll 1)"]', 1798271995);
INSERT INTO live_rolls VALUES (9088396719581699155, 1003, 'armada 1.5 2 red, 1 black, obstructed, dtt vs scatter # Flotilla', X'67797F1BA2DEC5B305552C16D0FD3D4C1C636D45112990E5E0A691A068296807', '["cancel 1 red die (obstruction)"]', 1798271994);
CREATE INDEX live_rolls_by_user ON live_rolls (user_id, touched_at);
CREATE INDEX live_rolls_by_age ON live_rolls (touched_at);
CREATE TABLE memberships (
    server_id  INTEGER NOT NULL PRIMARY KEY,
    -- Seconds since 1970 when the bot found that it had been removed, and NULL while it is a member.
    removed_at INTEGER
) STRICT;
INSERT INTO memberships VALUES (100, NULL);
UPDATE live_rolls SET touched_at = unixepoch();
COMMIT;
