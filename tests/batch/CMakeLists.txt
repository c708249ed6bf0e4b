unclip_test(batch SOURCES regions_test.cpp workers_test.cpp LIBRARIES unclip_batch)
