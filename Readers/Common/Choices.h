/**
 * A reader's four vtkDataArraySelection objects, kept in step with what its files offer.
 */
#pragma once

#include "Core/Request.h"
#include "Readers/Common/Offers.h"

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

  /// Lists exactly these names. Those that the user has set keep their state, also through a time
  /// when they are not on offer. A list that the user has never touched follows the defaults, which
  /// other properties can change.
  void offer(const Offers& offers, const Offers& offByDefault, const Request& request);

  Selection selection() const;

private:
  std::array<vtkNew<vtkDataArraySelection>, OfferCount> lists_;
  std::array<vtkMTimeType, OfferCount> untouchedTimes_{};
  /// The last state of every name that has been listed.
  std::array<std::map<std::string, bool>, OfferCount> states_;
};

} // namespace simhdf
