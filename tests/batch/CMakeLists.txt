unclip_test(batch SOURCES workers_test.cpp LIBRARIES unclip_batch)
