#include "Readers/Common/Choices.h"

#include <algorithm>

namespace simhdf
{

Choices::Choices()
{
  for (std::size_t kind = 0; kind < OfferCount; ++kind)
  {
    untouchedTimes_[kind] = lists_[kind]->GetMTime();
  }
}

vtkMTimeType Choices::modifiedTime() const
{
  vtkMTimeType latest = 0;
  for (const auto& list : lists_)
  {
    latest = std::max(latest, list->GetMTime());
  }
  return latest;
}

void Choices::offer(const Offers& offers, const Offers& offByDefault, const Request& request)
{
  const Selection offered(offers);
  const Selection off(offByDefault);
  for (const Offer kind : {Blocks, PointArrays, CellArrays, FieldArrays})
  {
    vtkDataArraySelection* list = lists_[kind];
    const bool isTouched = list->GetMTime() != untouchedTimes_[kind];
    for (int i = 0; i < list->GetNumberOfArrays() && isTouched; ++i)
    {
      const std::string name = list->GetArrayName(i);
      const bool isOn = list->GetArraySetting(i) != 0;
      if (states_[kind].insert_or_assign(name, isOn).second && isOn && !offered.has(kind, name))
      {
        request.warn(
          '"' + name + "\" is selected, but no file has it; on offer: " + quotedList(offers[kind]));
      }
    }
    // Neither of these calls marks the list as modified, which would run the pipeline again.
    list->SetArrays(nullptr, 0);
    for (const std::string& name : offers[kind])
    {
      bool& isOn = states_[kind].try_emplace(name, !off.has(kind, name)).first->second;
      isOn = isTouched ? isOn : !off.has(kind, name);
      list->AddArray(name.c_str(), isOn);
    }
  }
}

Selection Choices::selection() const
{
  Offers chosen;
  for (std::size_t kind = 0; kind < OfferCount; ++kind)
  {
    for (int i = 0; i < lists_[kind]->GetNumberOfArrays(); ++i)
    {
      if (lists_[kind]->GetArraySetting(i) != 0)
      {
        chosen[kind].emplace_back(lists_[kind]->GetArrayName(i));
      }
    }
  }
  return Selection(std::move(chosen));
}

} // namespace simhdf
