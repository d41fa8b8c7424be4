lehr_add_sources(lehr_core training.cpp network.cpp)
