#include "files/sidecars/xmp.h"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>
#include <stdexcept>

namespace unclip::files {
namespace {

const std::map<std::string, std::string> spaces = {{"rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"},
                                                   {"xmp", "http://ns.adobe.com/xap/1.0/"},
                                                   {"dc", "http://purl.org/dc/elements/1.1/"},
                                                   {"lr", "http://ns.adobe.com/lightroom/1.0/"},
                                                   {"photoshop", "http://ns.adobe.com/photoshop/1.0/"},
                                                   {"digiKam", "http://www.digikam.org/ns/1.0/"},
                                                   {"darktable", "http://darktable.sf.net/"}};

/// Each label, with the kind of list that holds its values, if any.
const std::map<std::string, std::string> label_lists = {{"xmp:Rating", ""},
                                                        {"xmp:Label", ""},
                                                        {"darktable:colorlabels", "rdf:Seq"},
                                                        {"dc:subject", "rdf:Bag"},
                                                        {"lr:hierarchicalSubject", "rdf:Bag"},
                                                        {"digiKam:TagsList", "rdf:Seq"},
                                                        {"dc:title", "rdf:Alt"},
                                                        {"photoshop:Headline", ""},
                                                        {"dc:description", "rdf:Alt"},
                                                        {"dc:creator", "rdf:Seq"},
                                                        {"dc:rights", "rdf:Alt"}};

/// A file may choose its own prefixes, and older ones have `xap` for `xmp`. Empty outside the spaces above.
std::string usual_name(std::string_view name, pugi::xml_node scope) {
  const std::size_t colon = name.find(':');
  const std::string declaration = colon == std::string::npos ? "xmlns" : fmt::format("xmlns:{}", name.substr(0, colon));
  while (scope && !scope.attribute(declaration.c_str())) scope = scope.parent();
  for (const auto& [prefix, address] : spaces) {
    if (address == scope.attribute(declaration.c_str()).value())
      return fmt::format("{}:{}", prefix, name.substr(colon + 1));
  }
  return "";
}

pugi::xml_node root_of(const pugi::xml_document& document) {
  for (const pugi::xml_node node : {document.document_element(), document.document_element().first_child()}) {
    if (usual_name(node.name(), node) == "rdf:RDF") return node;
  }
  throw std::runtime_error("it is not XMP");
}

std::vector<LabelText> values_of(pugi::xml_node property) {
  std::vector<LabelText> values;
  if (property.text()) values.push_back({property.text().get()});
  for (const pugi::xml_node item : property.first_child().children()) {
    if (item.text()) values.push_back({item.text().get(), item.attribute("xml:lang").value()});
  }
  return values;
}

void declare(pugi::xml_node description, const std::string& prefix) {
  const std::string declaration = "xmlns:" + prefix;
  if (!description.attribute(declaration.c_str()))
    description.append_attribute(declaration.c_str()) = spaces.at(prefix).c_str();
}

void append(pugi::xml_node description, const std::string& name, const std::vector<LabelText>& values) {
  declare(description, name.substr(0, name.find(':')));
  const std::string& kind = label_lists.at(name);
  pugi::xml_node property = description.append_child(name.c_str());
  if (kind.empty()) {
    property.text() = values.front().text.c_str();
    return;
  }
  pugi::xml_node list = property.append_child(kind.c_str());
  for (const auto& [text, language] : values) {
    pugi::xml_node item = list.append_child("rdf:li");
    if (kind == "rdf:Alt") item.append_attribute("xml:lang") = language.empty() ? "x-default" : language.c_str();
    item.text() = text.c_str();
  }
}

}  // namespace

Xmp::Xmp(std::string_view packet) : document_(std::make_shared<pugi::xml_document>()) {
  const pugi::xml_parse_result result = document_->load_buffer(packet.data(), packet.size());
  if (!result) throw std::runtime_error(fmt::format("its XML is damaged at byte {}", result.offset));
  root_of(*document_);
}

Xmp Xmp::of_description(std::string_view element) {
  return Xmp(fmt::format(R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="{}">{}</rdf:RDF></x:xmpmeta>)",
                         spaces.at("rdf"), element));
}

Labels Xmp::labels() const {
  Labels labels;
  for (const pugi::xml_node description : root_of(*document_).children()) {
    for (const pugi::xml_attribute property : description.attributes())
      labels[usual_name(property.name(), description)] = {{property.value()}};
    for (const pugi::xml_node property : description.children())
      labels[usual_name(property.name(), property)] = values_of(property);
  }
  std::erase_if(labels, [](const auto& label) { return !label_lists.contains(label.first) || label.second.empty(); });
  return labels;
}

void Xmp::set_labels(const Labels& labels) {
  if (labels.empty()) return;
  pugi::xml_node root = root_of(*document_);
  for (pugi::xml_node description : root.children()) {
    for (const auto& property : std::vector(description.attributes_begin(), description.attributes_end())) {
      if (labels.contains(usual_name(property.name(), description))) description.remove_attribute(property);
    }
    for (const auto& property : std::vector(description.begin(), description.end())) {
      if (labels.contains(usual_name(property.name(), property))) description.remove_child(property);
    }
  }
  // All descriptions of a packet must be about the same thing.
  const std::string about = root.first_child().attribute("rdf:about").value();
  pugi::xml_node description = root.append_child("rdf:Description");
  description.append_attribute("rdf:about") = about.c_str();
  declare(description, "rdf");
  for (const auto& [name, values] : labels) append(description, name, values);
}

std::string Xmp::text() const {
  std::ostringstream text;
  document_->save(text, " ", pugi::format_indent | pugi::format_no_declaration);
  return text.str();
}

}  // namespace unclip::files
