lehr_add_sources(lehr_core training.cpp data.cpp network.cpp)
