/**
 * What a format says about one file, without reading its bulk data.
 */
#pragma once

#include "Readers/Common/Offers.h"

#include <any>

namespace simhdf
{

struct FileSummary
{
  /// One for each step in the file, in the file's order. Empty for one step with no stored time.
  std::vector<double> times;
  Offers offers;
  /// Those of the offers that start switched off, unless another file has them on.
  Offers offByDefault;
  /// An index of other files, which is passed over.
  bool isIndex = false;
  /// It has only coordinates, for other files to use. It is a step only if no other file is.
  bool isOnlyGrid = false;
  /// What the format wants to remember. It may hold nothing open.
  std::any layout;

  void offer(Offer kind, const std::string& name, bool isOn = true)
  {
    offers[kind].push_back(name);
    if (!isOn)
    {
      offByDefault[kind].push_back(name);
    }
  }

  template <class Layout>
  const Layout& layoutAs() const
  {
    return std::any_cast<const Layout&>(layout);
  }
};

/// One line of `simhdf-convert --list`. What is not known stays empty.
struct ArrayDescription
{
  std::string name;
  /// "points", "cells" or "field"; or a word on why it is none of these.
  std::string place;
  /// The mesh or block, where a file has several.
  std::string block;
  /// As stored, such as "(64, 32, 3)".
  std::string shape;
  /// Such as "float32"; or "derived".
  std::string type;
};

/// "points", "cells" or "field".
inline std::string placeName(Offer kind)
{
  return std::array{"", "points", "cells", "field"}.at(kind);
}

} // namespace simhdf
