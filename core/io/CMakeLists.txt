find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
find_package(ZLIB REQUIRED)
# Not QuaZip: its functions have the names of those that libxlsxwriter calls in minizip, and would take their place.
find_path(LIBZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(LIBZIP_LIBRARY zip REQUIRED)
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)

add_library(lehr_io STATIC)
add_library(lehr::io ALIAS lehr_io)
lehr_configure_target(lehr_io)
lehr_make_position_independent(lehr_io)
target_compile_definitions(lehr_io PRIVATE ZLIB_CONST)
target_include_directories(lehr_io SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR} ${LIBZIP_INCLUDE_DIR})
target_link_libraries(lehr_io PUBLIC lehr::core PRIVATE Qt6::Core ZLIB::ZLIB fmt::fmt ${LIBCSV_LIBRARY} ${LIBZIP_LIBRARY})

# From a file to text.
lehr_add_sources(lehr_io table_reader.cpp file_bytes.cpp file_saving.cpp zip_reader.cpp formats/declared_names.cpp
                 formats/fann.cpp formats/idx.cpp formats/named_values.cpp formats/sheet.cpp formats/source_text.cpp
                 formats/workbook.cpp)
# From text to cells.
lehr_add_sources(lehr_io table/text_table.cpp table/cell.cpp table/column_cells.cpp table/header_names.cpp
                 table/header_search.cpp table/joined_logs.cpp table/layout.cpp table/line_tally.cpp
                 table/lost_lines.cpp table/model_layout.cpp table/parse_number.cpp table/parse_time.cpp
                 table/raw_rows.cpp table/record_kinds.cpp table/records.cpp table/row_filter.cpp table/sample.cpp
                 table/skipped_lines.cpp table/stacked_header.cpp table/vocabulary.cpp)
# From cells to columns.
lehr_add_sources(lehr_io columns/column_typing.cpp columns/clock_times.cpp columns/date_orders.cpp columns/decimal_marks.cpp
                 columns/labels.cpp columns/missing_codes.cpp columns/near_numbers.cpp columns/quantities.cpp
                 columns/spellings.cpp table/units.cpp)
lehr_add_sources(lehr_io project_file.cpp linked_tables.cpp network_file.cpp project_saving.cpp zip_writer.cpp arduino_zip.cpp)
