#pragma once

class QWidget;

namespace lehr {

class Document;

/// Asks where, and writes one HTML or PDF file about the current run: its data, network, settings and results.
void saveReport(const Document& document, QWidget* window);

} // namespace lehr
