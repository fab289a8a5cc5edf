#include "Plugin/FirstDisplay.h"

#include <vtkCallbackCommand.h>
#include <vtkClientServerInterpreter.h>
#include <vtkClientServerInterpreterInitializer.h>
#include <vtkClientServerStream.h>
#include <vtkNew.h>
#include <vtkSMParaViewPipelineController.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMProxyManager.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSmartPointer.h>
#include <vtkWeakPointer.h>

#include <string_view>

namespace
{

bool hasFailed(vtkSMProxy* reader)
{
  reader->UpdatePropertyInformation(reader->GetProperty("LastError"));
  const char* error = vtkSMPropertyHelper(reader, "LastError").GetAsString();
  return error != nullptr && *error != '\0';
}

int gridTypeOf(vtkSMProxy* reader)
{
  return reader->GetProperty("GridType") ? vtkSMPropertyHelper(reader, "GridType").GetAsInt() : 0;
}

/// Calls a method by its name, which spares the plugin a link to all of ParaView's rendering.
/// False if there is none that takes these arguments; none may be left to its default.
template <class... Arguments>
bool invoke(vtkObjectBase* object, const char* method, Arguments... arguments)
{
  vtkClientServerStream call;
  ((call << vtkClientServerStream::Invoke << object << method) << ... << arguments)
    << vtkClientServerStream::End;
  return vtkClientServerInterpreterInitializer::GetGlobalInterpreter()->ProcessStream(call) != 0;
}

/// Replaces a display that was made for a failure, or for another GridType. It acts when its view
/// has been updated, since all the reader's properties are set by then.
class DisplayRenewal : public vtkCommand
{
public:
  static DisplayRenewal* New() { return new DisplayRenewal; }

  void Watch(vtkSMProxy* display, vtkSMProxy* reader)
  {
    this->Display = display;
    this->Reader = reader;
    this->IsForFailure = hasFailed(reader);
    this->GridType = gridTypeOf(reader);
    display->AddObserver(vtkCommand::UpdateDataEvent, this);
  }

  void Execute(vtkObject* caller, unsigned long, void*) override
  {
    if (caller != this->Display.Get())
    {
      const vtkSmartPointer<vtkCommand> alive = this;
      caller->RemoveObserver(this);
      this->Renew(vtkSMProxy::SafeDownCast(caller));
      return;
    }
    const bool isOutdated = this->Reader &&
      (this->IsForFailure || gridTypeOf(this->Reader) != this->GridType) &&
      !hasFailed(this->Reader);
    for (unsigned i = 0; isOutdated && i < this->Display->GetNumberOfConsumers(); ++i)
    {
      if (vtkSMProxy* view = this->Display->GetConsumerProxy(i);
          view != nullptr && view->IsA("vtkSMRenderViewProxy"))
      {
        view->AddObserver(vtkCommand::UpdateDataEvent, this);
      }
    }
  }

private:
  void Renew(vtkSMProxy* view)
  {
    const vtkSmartPointer<vtkSMProxy> display = this->Display.Get();
    if (!display || !this->Reader || vtkSMPropertyHelper(display, "Visibility").GetAsInt() == 0)
    {
      return;
    }
    display->RemoveObserver(this);
    this->Display = nullptr;
    const vtkNew<vtkSMParaViewPipelineController> controller;
    controller->UnRegisterProxy(display);
    invoke(controller, "Show", static_cast<vtkObjectBase*>(this->Reader), 0,
      static_cast<vtkObjectBase*>(view));
    invoke(view, "Update");
    // Later versions of ParaView also take how much of the view to fill.
    if (this->IsForFailure && !invoke(view, "ResetCamera", false))
    {
      invoke(view, "ResetCamera", false, 0.9);
    }
  }

  vtkWeakPointer<vtkSMProxy> Display;
  vtkWeakPointer<vtkSMProxy> Reader;
  bool IsForFailure = false;
  int GridType = 0;
};

void onRegistered(vtkObject*, unsigned long, void*, void* details)
{
  const auto& registered = *static_cast<vtkSMProxyManager::RegisteredProxyInformation*>(details);
  vtkSMProxy* display = registered.Proxy;
  if (registered.Type != vtkSMProxyManager::RegisteredProxyInformation::PROXY ||
    std::string_view(registered.GroupName) != "representations" ||
    display->GetSessionProxyManager()->GetInLoadXMLState() ||
    display->GetProperty("Input") == nullptr || display->GetProperty("ColorArrayName") == nullptr)
  {
    return;
  }
  vtkSMProxy* reader = vtkSMPropertyHelper(display, "Input").GetAsProxy();
  if (reader == nullptr || reader->GetProperty("UnreadableFiles") == nullptr)
  {
    return;
  }
  vtkNew<DisplayRenewal>()->Watch(display, reader);
  const char* array = vtkSMPropertyHelper(display, "ColorArrayName").GetInputArrayNameToProcess();
  if (array == nullptr || *array == '\0')
  {
    display->GetProperty("ColorArrayName")->ResetToDomainDefaults();
  }
}

} // namespace

void simhdfWatchFirstDisplays()
{
  const vtkNew<vtkCallbackCommand> observer;
  observer->SetCallback(onRegistered);
  vtkSMProxyManager::GetProxyManager()->AddObserver(vtkCommand::RegisterEvent, observer);
}
