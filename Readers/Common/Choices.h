/**
 * A reader's four vtkDataArraySelection objects, kept in step with what its files offer.
 */
#pragma once

#include "Readers/Common/Selection.h"

#include <vtkDataArraySelection.h>
#include <vtkNew.h>

namespace simhdf
{

class Choices
{
public:
  Choices();

  vtkDataArraySelection* operator[](Offer kind) const { return lists_[kind]; }
  vtkMTimeType modifiedTime() const;

  /// Lists exactly these names. Those that the user has set keep their state; a list that the user
  /// has never touched follows the defaults, which other properties can change.
  void offer(const Offers& offers, const Offers& offByDefault);

  Selection selection() const;

private:
  std::array<vtkNew<vtkDataArraySelection>, OfferCount> lists_;
  std::array<vtkMTimeType, OfferCount> untouchedTimes_{};
};

} // namespace simhdf
