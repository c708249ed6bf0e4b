#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "files/sidecars/labels.h"

namespace pugi {
class xml_document;
}

namespace unclip::files {

/// An XMP packet, as a sidecar or a picture holds it.
class Xmp {
 public:
  /// Throws std::runtime_error with the cause when it is not XMP.
  explicit Xmp(std::string_view packet);

  /// With this `rdf:Description` element in it, or with none.
  static Xmp of_description(std::string_view element = "");

  Labels labels() const;

  /// Replaces the labels of these names, and keeps all else.
  void set_labels(const Labels& labels);

  std::string text() const;

 private:
  std::shared_ptr<pugi::xml_document> document_;
};

}  // namespace unclip::files
