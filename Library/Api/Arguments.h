/**
 * Checks the arrays that a caller passes for one block, and makes this rank's shares of them.
 *
 *   api::ShareList shares(session, block);
 *   shares.add(gridArray);
 *   return shares.take();
 */
#pragma once

#include "Library/Write/Session.h"
#include <simhdf/Meshes.h>

namespace simhdf::api
{

NumberType numberTypeOf(ValueType type);

class ShareList
{
public:
  ShareList(const writing::Session& session, std::size_t block);

  void add(const GridArray& given);
  void add(const Axes& given);
  void add(const MeshArray& given);
  void add(const std::vector<Cells>& given);
  void add(const FieldArray& given);

  std::vector<writing::Share> take() { return std::move(shares_); }

private:
  [[noreturn]] void fail(const std::string& cause) const;
  void requireType(bool fits, const char* what) const;
  writing::Share& addShare(vtkhdf::Location location, const std::string& name,
    vtkhdf::Layout layout, const std::optional<NumberType>& type, int components);
  template <class Given>
  void describeFurther(writing::Share& share, const Given& given) const;
  template <class Given>
  writing::Share& addTuples(const Given& given, vtkhdf::Layout layout);
  void addPointsOfAxes(const Axes& given);

  const writing::Session& session_;
  std::size_t number_;
  const vtkhdf::Block& block_;
  std::vector<writing::Share> shares_;
};

} // namespace simhdf::api
