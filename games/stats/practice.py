from games.stats.records import practice_record

record_of = practice_record
